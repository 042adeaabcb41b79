names = [
  'columns',
  'evaluate',
  'explain',
  'export',
  'inspect',
  'language',
  'limits',
  'plot',
  'predict',
  'runs',
  'train',
]
