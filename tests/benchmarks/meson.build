timing_dep = declare_dependency(
  link_with: static_library('timing', 'timing.c', build_by_default: false, dependencies: glib),
  include_directories: include_directories('.'),
)
fann = cc.find_library('floatfann', has_headers: 'floatfann.h', required: false)

training_benchmark = executable(
  'benchmark-training',
  'training/fann.c',
  'training/main.c',
  'training/python.c',
  'training/workloads.c',
  build_by_default: false,
  c_args: fann.found() ? ['-DTS_HAVE_FANN'] : [],
  dependencies: [fann, run_dep, support_dep, timing_dep],
)
test_programs += [['benchmarks', 'training', training_benchmark, files('training/peers.py')]]
test_programs += [['benchmarks', 'busy-core', training_benchmark, ['--busy', 'small', 'long', 'fashion', 'fashion-wide', 'odd', 'classes']]]

reading_benchmark = executable(
  'benchmark-reading',
  'reading/main.c',
  build_by_default: false,
  dependencies: [run_dep, support_dep],
)
test_programs += [['benchmarks', 'reading', reading_benchmark, files('reading/peers.py')]]

# The benchmarks of one file each, with what they need.
foreach name, needs : {
  'products': engine_dep,
  'scoring': [analysis_dep, support_dep],
  'window': harness_dep,
}
  program = executable(
    f'benchmark-@name@',
    f'@name@.c',
    build_by_default: false,
    dependencies: [needs, timing_dep],
  )
  test_programs += [['benchmarks', name, program]]
endforeach

# Status 77 is a skip.
with_peers = '[ -n "$THETASCOPE_PEERS_PYTHON" ] || exit 77; exec "$THETASCOPE_PEERS_PYTHON" "$@"'
benchmark(
  'defaults',
  find_program('sh'),
  args: ['-c', with_peers, 'sh', files('defaults.py'), cli_program],
  suite: 'benchmarks',
  timeout: 1800,
  verbose: true,
)
