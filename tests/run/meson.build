names = [
  'history',
  'project',
  'run',
  'saved-run',
  'search',
  'timeline',
  'training',
  'trials',
  'version-1',
]
