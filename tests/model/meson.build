names = [
  'export',
  'predict',
]
