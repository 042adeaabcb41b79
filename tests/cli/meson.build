names = [
  'columns',
  'evaluate',
  'explain',
  'export',
  'held-out',
  'inspect',
  'language',
  'limits',
  'plot',
  'predict',
  'runs',
  'train',
]
