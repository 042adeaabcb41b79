names = [
  'dataset',
]
