names = [
  'builder',
  'corpus',
  'data',
  'dialects',
  'inference',
  'table',
  'values',
]
