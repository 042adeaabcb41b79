dataset_sources = files(
  'binding.c',
  'bound-reader.c',
  'column-choices.c',
  'dataset.c',
  'encoder-names.c',
  'encoder.c',
  'encoding/choose-features.c',
  'encoding/explain.c',
  'encoding/feature.c',
  'encoding/gain.c',
  'encoding/sample.c',
  'encoding/wild-values.c',
  'fit.c',
  'held-out-text.c',
  'moments.c',
  'parts.c',
  'recall.c',
  'row-stream.c',
  'scoring-dataset.c',
  'split/choose.c',
  'split/copies.c',
  'split/keys.c',
  'split/latest.c',
  'split/random.c',
  'split/rule.c',
  'split/split.c',
  'split/subjects.c',
  'surprises.c',
)

dataset_needs = [table_dep]
dataset_lib = static_library(
  'dataset',
  dataset_sources,
  dependencies: dataset_needs,
  include_directories: includes,
)
dataset_dep = declare_dependency(
  link_with: dataset_lib,
  dependencies: dataset_needs,
  include_directories: includes,
)
