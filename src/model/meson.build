model_sources = files(
  'calibrate.c',
  'calibration.c',
  'export/c-header.c',
  'export/c-text.c',
  'export/columns.c',
  'export/export.c',
  'export/onnx-graph.c',
  'export/onnx-model.c',
  'file/encoder-json.c',
  'file/migration.c',
  'file/model-file-error.c',
  'file/model-file.c',
  'file/origin-json.c',
  'file/origin.c',
  'file/scored-data.c',
  'file/thetas.c',
  'model.c',
  'predict.c',
  'predictor.c',
  'scan.c',
  'score.c',
)

subdir('export')

model_needs = [settings_dep]
model_lib = static_library(
  'model',
  model_sources,
  dependencies: [model_needs, onnx_dep],
  include_directories: includes,
)
model_dep = declare_dependency(
  link_with: model_lib,
  dependencies: model_needs,
  include_directories: includes,
)
