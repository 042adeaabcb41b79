report_sources = files(
  'commands.c',
  'figures.c',
  'html.c',
  'report.c',
)

report_needs = [plot_dep]
report_lib = static_library(
  'report',
  report_sources,
  dependencies: report_needs,
  include_directories: includes,
)
report_dep = declare_dependency(
  link_with: report_lib,
  dependencies: report_needs,
  include_directories: includes,
)
