names = [
  'recipe',
  'settings',
]
