names = [
  'decision',
  'document',
  'draft',
  'random-edits',
  'runs',
  'trials',
]
