base_sources = files(
  'digits.c',
  'display.c',
  'error.c',
  'job.c',
  'json.c',
  'memory.c',
  'number.c',
  'output.c',
  'parallel.c',
  'path.c',
  'remedy.c',
  'sort.c',
  'startup.c',
  'system.c',
  'text-rows.c',
  'text.c',
  'warnings.c',
  'worker.c',
)

base_needs = [gio, jansson, libm]
base_lib = static_library(
  'base',
  base_sources,
  dependencies: base_needs,
  include_directories: includes,
)
base_dep = declare_dependency(
  link_with: base_lib,
  dependencies: base_needs,
  include_directories: includes,
)
