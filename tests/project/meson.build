project_checks = {
  'includes': [find_program('check-includes'), []],
  'installing': [find_program('check-installing'), []],
  'test-lists': [find_program('check-test-lists'), [meson.project_build_root()]],
  'translations': [find_program('check-translations'), xgettext_arguments],
  'mime-type': [find_program('check-mime-type'), [mime_file]],
  'desktop-file': [find_program('desktop-file-validate', required: false), [desktop_file]],
  'man-pages': [find_program('mandoc', required: false), ['-Tlint', '-Wwarning', man_pages]],
  'schema': [
    find_program('glib-compile-schemas'),
    ['--strict', '--dry-run', meson.project_source_root() / 'data'],
  ],
}

appstreamcli = find_program('appstreamcli', required: false)
appstream_arguments = ['validate', '--no-net', '--explain', metainfo_file]
if appstreamcli.found() and appstreamcli.version().version_compare('>= 1.0')
  appstream_arguments += '--override=url-homepage-missing=info' # the project has no web site
endif
project_checks += {'metainfo': [appstreamcli, appstream_arguments]}

train_in_window = files('../../build-aux/train-in-window')
window_checks = {'as-a-program': [train_in_window]}
if get_option('b_sanitize') == 'none'
  window_checks += {'short-of-memory': [files('check-short-of-memory')]}
  if find_program('weston', required: false).found()
    window_checks += {'under-wayland': ['--wayland', train_in_window]}
  endif
endif

foreach name, check : window_checks
  test(
    name,
    isolated,
    args: [headless.full_path(), check, app_program],
    env: test_environment,
    suite: 'app',
    timeout: 240,
  )
endforeach

foreach name, check : project_checks
  if check[0].found()
    test(name, check[0], args: check[1], env: test_environment, suite: 'project')
  endif
endforeach
