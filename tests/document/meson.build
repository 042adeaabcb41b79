names = [
  'document',
]
