names = [
  'axes',
  'boundary',
  'cost',
  'curves',
  'evaluation',
  'label',
  'network',
  'palette',
]
