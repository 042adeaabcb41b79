names = [
  'builder',
  'corpus',
  'data',
  'dialects',
  'inference',
  'formats',
  'table',
  'values',
]
