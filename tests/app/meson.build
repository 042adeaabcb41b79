harness_sources = files(
  'harness.c',
)

harness_dep = declare_dependency(
  link_with: static_library(
    'harness',
    harness_sources,
    build_by_default: false,
    dependencies: [app_dep, support_dep],
  ),
  dependencies: [app_dep, support_dep],
)

app_tests = [
  'accessibility',
  'boundary',
  'cards',
  'curves',
  'data-page',
  'evaluate-page',
  'explain',
  'keyboard',
  'launch',
  'lessons',
  'monkey',
  'names',
  'network',
  'pictures',
  'pipes',
  'predict-page',
  'runs-page',
  'saving',
  'sidebar',
  'timeline',
  'verdict',
  'window',
]

atspi = dependency('atspi-2', disabler: true, include_type: 'system', required: false)

foreach name : app_tests
  program = executable(
    f'test-app-@name@',
    f'test-@name@.c',
    build_by_default: false,
    dependencies: [harness_dep, name == 'accessibility' ? atspi : []],
  )
  if not is_disabler(program)
    test_programs += [['app', name, program]]
  endif
endforeach
