lesson_resources = gnome.compile_resources(
  'lesson-resources',
  'lessons.gresource.xml',
  c_name: 'ts_lessons',
  extra_args: '--manual-register',
)
