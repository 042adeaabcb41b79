names = [
  'history',
  'run',
  'saved-run',
  'search',
  'timeline',
  'training',
  'version-1',
]
