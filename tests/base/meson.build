names = [
  'digits',
  'display',
  'number',
  'output',
  'parallel',
  'worker',
]
