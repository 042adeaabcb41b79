names = [
  'axes',
  'boundary',
  'cost',
  'curves',
  'evaluation',
  'gif',
  'label',
  'network',
  'palette',
]
