names = [
  'advice',
  'boundary',
  'components',
  'evaluation',
  'formula',
  'importance',
  'pictures',
  'plane',
  'portrait',
  'regions',
  'sketch',
  'stepper',
]
