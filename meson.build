project(
  'thetascope',
  'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=release', 'c_std=gnu11', 'warning_level=2'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.thetascope.Thetascope'

config = configuration_data()
config.set_quoted('TS_APP_ID', app_id)
config.set_quoted('TS_VERSION', meson.project_version())
config.set_quoted('TS_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('TS_LIBEXEC_DIR', get_option('prefix') / get_option('libexecdir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="thetascope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

gio = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
jansson = dependency('jansson', version: '>= 2.14', include_type: 'system')
libm = cc.find_library('m')

# Only its header is needed here: src/engine/kernels/openblas.c loads the library.
openblas = dependency('openblas', include_type: 'system', required: false)
if openblas.found()
  openblas = openblas.partial_dependency(compile_args: true, includes: true)
elif cc.has_header('openblas/cblas.h') # Fedora's has no pkg-config file
  openblas = declare_dependency(compile_args: '-DTS_CBLAS_IN_FOLDER')
else
  cc.has_header_symbol('cblas.h', 'openblas_get_corename', required: true)
endif
cblas = [openblas, dependency('dl')]

includes = include_directories('.', 'src')

if meson.get_external_property('engine_only', false)
  subdir('src/base')
  subdir('src/engine')
  subdir('tests/engine')
  foreach name : names
    test(
      name,
      executable(f'test-@name@', f'tests/engine/test-@name@.c', dependencies: engine_dep),
      env: {'G_TEST_SRCDIR': meson.current_source_dir() / 'tests'},
      protocol: 'tap',
      timeout: 1800, # under emulation
    )
  endforeach
  subdir_done()
endif

adwaita = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')
giflib = cc.find_library('gif', has_headers: 'gif_lib.h')
hdf5 = dependency('hdf5', language: 'c', method: 'pkg-config', include_type: 'system')
libarchive = dependency('libarchive', include_type: 'system')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
libxml = dependency('libxml-2.0', include_type: 'system')
matio = dependency('matio', include_type: 'system')
pangocairo = dependency('pangocairo', include_type: 'system')

subdir('data')
subdir('ui')
subdir('src')
subdir('po')
subdir('tests/sanitizers')

# Defined here so that the programs lie at the top of the build folder.
decoder_program = executable(
  'thetascope-decoder',
  decoder_main,
  # A sanitizer's own memory is more than any limit would allow.
  c_args: get_option('b_sanitize') != 'none' ? '-DTS_SANITIZED' : [],
  dependencies: decoder_dep,
  install: true,
  install_dir: get_option('libexecdir'),
)
cli_program = executable(
  'thetascope-cli',
  cli_main,
  dependencies: [cli_dep, sanitizer_dep],
  install: true,
  link_depends: decoder_program,
)
app_program = executable(
  'thetascope',
  app_main,
  dependencies: [app_dep, sanitizer_dep],
  install: true,
  link_depends: [compiled_schema, decoder_program],
)

subdir('data/man')
subdir('tests')
