names = [
  'encoder-json',
  'export',
  'predict',
]
