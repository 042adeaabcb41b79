plot_sources = files(
  'axes.c',
  'boundary/boundary.c',
  'boundary/marks.c',
  'boundary/overlay.c',
  'boundary/raster.c',
  'cost/cost.c',
  'cost/overlay.c',
  'cost/series.c',
  'evaluate/confusion.c',
  'evaluate/diagonal.c',
  'evaluate/fit.c',
  'evaluate/importance.c',
  'evaluate/roc.c',
  'evaluate/search.c',
  'histogram.c',
  'image.c',
  'label.c',
  'legend.c',
  'network/art.c',
  'network/highlight.c',
  'network/hit.c',
  'network/layout.c',
  'network/network.c',
  'palette.c',
  'pictures/picture.c',
  'pictures/sheet.c',
  'runs/curves.c',
  'table-view.c',
  'ticks.c',
)

plot_needs = [analysis_dep, pangocairo]
plot_lib = static_library(
  'plot',
  plot_sources,
  dependencies: plot_needs,
  include_directories: includes,
)
plot_dep = declare_dependency(
  link_with: plot_lib,
  dependencies: plot_needs,
  include_directories: includes,
)
