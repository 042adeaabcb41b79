names = [
  'advice',
  'boundary',
  'components',
  'evaluation',
  'formula',
  'importance',
  'plane',
  'portrait',
  'regions',
  'sketch',
  'stepper',
]
