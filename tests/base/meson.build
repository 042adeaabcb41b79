names = [
  'digits',
  'number',
  'output',
  'worker',
]
