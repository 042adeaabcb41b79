document_sources = files(
  'assessor.c',
  'canvas.c',
  'decider.c',
  'document.c',
  'draft.c',
  'loader.c',
  'plan.c',
  'player.c',
  'record.c',
  'runs.c',
  'stage.c',
  'undo.c',
)

document_needs = [analysis_dep]
document_lib = static_library(
  'document',
  document_sources,
  dependencies: document_needs,
  include_directories: includes,
)
document_dep = declare_dependency(
  link_with: document_lib,
  dependencies: document_needs,
  include_directories: includes,
)
