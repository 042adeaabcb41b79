run_sources = files(
  'checkpoint.c',
  'early-stop.c',
  'history.c',
  'names.c',
  'path.c',
  'prepare.c',
  'project.c',
  'repeat.c',
  'run.c',
  'saved-run.c',
  'scores.c',
  'snapshot.c',
  'timeline.c',
  'training.c',
  'trials/choose.c',
  'trials/fold.c',
  'trials/race.c',
  'trials/search.c',
  'trials/sweep.c',
  'trials/trials.c',
)

run_needs = [model_dep]
run_lib = static_library(
  'run',
  run_sources,
  dependencies: run_needs,
  include_directories: includes,
)
run_dep = declare_dependency(
  link_with: run_lib,
  dependencies: run_needs,
  include_directories: includes,
)
