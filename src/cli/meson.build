cli_sources = files(
  'command.c',
  'effect.c',
  'evaluate.c',
  'explain.c',
  'export.c',
  'inquiry.c',
  'inspect.c',
  'outcome.c',
  'plot-training.c',
  'plot.c',
  'predict.c',
  'print.c',
  'reasons.c',
  'report.c',
  'runs.c',
  'search.c',
  'session.c',
  'sweep.c',
  'watch.c',
)
cli_main = files('main.c')

cli_needs = [report_dep]
cli_lib = static_library(
  'cli',
  cli_sources,
  dependencies: cli_needs,
  include_directories: includes,
)
cli_dep = declare_dependency(
  link_with: cli_lib,
  dependencies: cli_needs,
  include_directories: includes,
)
