names = [
  'history',
  'project',
  'rules',
  'run',
  'saved-run',
  'search',
  'timeline',
  'training',
  'trials',
  'version-1',
]
