engine_sources = files(
  'activation.c',
  'check/difference.c',
  'check/gradient-check.c',
  'check/trace.c',
  'forward.c',
  'kernels/blas.c',
  'kernels/columns.c',
  'kernels/kernels.c',
  'kernels/openblas.c',
  'kernels/pass.c',
  'lbfgs.c',
  'linear.c',
  'metrics.c',
  'network.c',
  'objective.c',
  'optimizer-state.c',
  'optimizer.c',
  'roc.c',
  'shuffle.c',
  'start.c',
  'step/by-columns.c',
  'step/by-rows.c',
  'step/by-units.c',
  'step/copies.c',
  'step/shares.c',
  'step/step.c',
  'step/team.c',
  'trainer.c',
  'uncertainty.c',
)

engine_needs = [base_dep, cblas]

# One source, compiled for each instruction set. kernels.c chooses among them at run time.
instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma'],
  }
endif

kernel_libs = []
foreach name, flags : instruction_sets
  # Instrumented kernels train thirty times slower. The engine's tests run every set, so the
  # sanitizers check the source through the baseline, and all other tests get the fast ones.
  kernel_args = []
  if get_option('b_sanitize') != 'none'
    kernel_args = name == 'baseline' ? ['-DTS_SANITIZED'] : ['-fno-sanitize=all', '-O2']
  endif
  kernel_libs += static_library(
    f'kernels-@name@',
    'kernels/backpropagation.c',
    c_args: [flags, kernel_args, f'-DINSTRUCTION_SET=@name@'],
    dependencies: engine_needs,
    include_directories: includes,
  )
endforeach

engine_lib = static_library(
  'engine',
  engine_sources,
  dependencies: engine_needs,
  include_directories: includes,
  link_whole: kernel_libs,
)
engine_dep = declare_dependency(
  link_with: engine_lib,
  dependencies: engine_needs,
  include_directories: includes,
)
