names = [
  'builder',
  'corpus',
  'data',
  'dialects',
  'inference',
  'formats',
  'rows',
  'table',
  'values',
]
