names = [
  'forward',
  'gradient-check',
  'lbfgs',
  'metrics',
  'network',
  'products',
  'reference',
  'roc',
  'step',
  'team',
  'trainer',
  'uncertainty',
]
