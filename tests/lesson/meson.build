names = [
  'lesson',
]
