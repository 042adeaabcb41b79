names = [
  'history',
  'project',
  'run',
  'saved-run',
  'search',
  'timeline',
  'training',
  'version-1',
]
