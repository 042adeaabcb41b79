fuzz_dep = declare_dependency(
  link_with: static_library(
    'fuzz',
    'fuzz.c',
    build_by_default: false,
    dependencies: [run_dep, support_dep],
  ),
  dependencies: [run_dep, support_dep],
)

foreach name, mutator : {
  'formats': [],
  'model': 'json-mutator.c',
  'number': [],
  'settings': [],
  'table': [],
  'workbook': [],
}
  needs = [fuzz_dep, name == 'workbook' ? decoder_dep : []]
  program = executable(
    f'test-fuzz-@name@',
    [f'@name@.c', 'replay.c'],
    build_by_default: false,
    c_args: f'-DTS_FUZZ_TARGET="@name@"',
    dependencies: needs,
  )
  test_programs += [['fuzz', name, program]]

  # build-aux/fuzz sets up a build in which these are instrumented.
  if cc.get_id() == 'clang'
    executable(
      f'fuzz-@name@',
      [f'@name@.c', mutator],
      build_by_default: false,
      dependencies: needs,
      link_args: '-fsanitize=fuzzer',
    )
  endif
endforeach
