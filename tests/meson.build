support_sources = files(
  'support/cli.c',
  'support/scratch.c',
  'support/train.c',
  'support/wire.c',
)

support_dep = declare_dependency(
  dependencies: sanitizer_dep,
  link_with: static_library(
    'support',
    support_sources,
    build_by_default: false,
    dependencies: run_dep,
  ),
  include_directories: include_directories('.'),
)

test_environment = {
  'G_DEBUG': 'fatal-warnings',
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
}

headless = find_program('../build-aux/headless')
isolated = find_program('../build-aux/isolated')

# Each entry is [suite, name, program] and perhaps arguments. The end of this file runs them.
test_programs = []

foreach suite, library : {
  'base': base_dep,
  'engine': engine_dep,
  'table': table_dep,
  'dataset': dataset_dep,
  'settings': settings_dep,
  'model': model_dep,
  'run': run_dep,
  'analysis': analysis_dep,
  'plot': plot_dep,
  'document': document_dep,
  'lesson': lesson_dep,
  'cli': model_dep,
}
  subdir(suite) # sets `names`
  foreach name : names
    program = executable(
      f'test-@suite@-@name@',
      f'@suite@/test-@name@.c',
      build_by_default: false,
      dependencies: [library, support_dep, run_dep],
    )
    test_programs += [[suite, name, program]]
    foreach build : name == 'openblas' ? ['openmp', 'serial'] : []
      test_programs += [[suite, f'@name@-@build@', program, [build]]]
    endforeach
  endforeach
endforeach

portable_system = executable(
  'test-base-system-portable',
  'base/test-system.c',
  '../src/base/system.c',
  build_by_default: false,
  c_args: '-DTS_PORTABLE',
  dependencies: [support_dep, run_dep],
)
test_programs += [['base', 'system-portable', portable_system]]

subdir('app')
subdir('benchmarks')
subdir('fuzz')
subdir('project')

programs_run_by = {
  'app': [app_program, cli_program, translations],
  'benchmarks': [app_program, cli_program],
  'cli': [cli_program, translations],
}

foreach entry : test_programs
  suite = entry[0]

  # Before 1.7, Meson adds whatever a test runs to the default build, unless it is one output of a
  # custom target, which later versions do not build for the test.
  program = entry[2]
  if meson.version().version_compare('< 1.7')
    program = custom_target(
      input: program,
      output: '@0@-@1@.link'.format(suite, entry[1]),
      command: ['ln', '-sfr', '@INPUT@', '@OUTPUT@'],
    )[0]
  endif

  display = suite in ['app', 'benchmarks'] ? headless.full_path() : []
  common = {
    'args': [display, program, entry.get(3, [])],
    'depends': [decoder_program, programs_run_by.get(suite, [])],
    'env': test_environment,
    'suite': suite,
  }

  if suite == 'benchmarks'
    benchmark(entry[1], isolated, kwargs: common, timeout: 900, verbose: true)
  else
    test(entry[1], isolated, kwargs: common, protocol: 'tap', timeout: 240)
  endif
endforeach
