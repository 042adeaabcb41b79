names = [
  'axes',
  'boundary',
  'cost',
  'curves',
  'evaluation',
  'gif',
  'inside',
  'label',
  'network',
  'palette',
]
