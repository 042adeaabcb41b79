names = [
  'digits',
  'display',
  'error',
  'number',
  'output',
  'parallel',
  'system',
  'worker',
]
