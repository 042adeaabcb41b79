names = [
  'digits',
  'number',
  'output',
  'parallel',
  'worker',
]
