names = [
  'dataset',
  'encoding',
  'split',
]
