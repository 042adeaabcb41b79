names = [
  'dataset',
  'encoding',
]
