names = [
  'document',
  'draft',
  'random-edits',
  'runs',
  'trials',
]
