names = [
  'builder',
  'corpus',
  'data',
  'dialects',
  'table',
  'values',
]
