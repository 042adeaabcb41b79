names = [
  'digits',
  'display',
  'error',
  'number',
  'output',
  'parallel',
  'worker',
]
