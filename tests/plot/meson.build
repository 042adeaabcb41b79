names = [
  'axes',
  'boundary',
  'cost',
  'evaluation',
  'label',
  'network',
  'palette',
]
