names = [
  'corpus',
  'data',
  'dialects',
  'table',
]
