settings_sources = files(
  'auto-recipe.c',
  'candidate.c',
  'combination.c',
  'decision.c',
  'edits.c',
  'json.c',
  'options.c',
  'recipe.c',
  'settings.c',
  'table.c',
  'text.c',
)

settings_needs = [engine_dep, dataset_dep]
settings_lib = static_library(
  'settings',
  settings_sources,
  dependencies: settings_needs,
  include_directories: includes,
)
settings_dep = declare_dependency(
  link_with: settings_lib,
  dependencies: settings_needs,
  include_directories: includes,
)
