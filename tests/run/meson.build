names = [
  'history',
  'project',
  'released-files',
  'rules',
  'run',
  'saved-run',
  'search',
  'timeline',
  'training',
  'trials',
]
