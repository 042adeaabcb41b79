subdir('lessons')
subdir('samples')

datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  input: f'@app_id@.desktop.in',
  output: f'@app_id@.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: f'@app_id@.metainfo.xml.in',
  output: f'@app_id@.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

mime_file = i18n.merge_file(
  input: f'@app_id@.mime.xml.in',
  output: f'@app_id@.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'mime/packages',
)

# Compiled here too, so that the window runs from the build folder.
schema_file = files(f'@app_id@.gschema.xml')
compiled_schema = gnome.compile_schemas(build_by_default: true, depend_files: schema_file)
install_data(schema_file, install_dir: datadir / 'glib-2.0/schemas')

install_data(
  f'icons/scalable/apps/@app_id@.svg',
  install_dir: datadir / 'icons/hicolor/scalable/apps',
)
install_data(
  f'icons/symbolic/apps/@app_id@-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps',
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
