lesson_sources = files(
  'claim.c',
  'course.c',
  'guide.c',
  'handout.c',
  'lesson.c',
  'outline.c',
  'terms.c',
)

lesson_needs = [document_dep]
lesson_lib = static_library(
  'lesson',
  lesson_sources,
  lesson_resources,
  dependencies: lesson_needs,
  include_directories: includes,
)
lesson_dep = declare_dependency(
  link_with: lesson_lib,
  dependencies: lesson_needs,
  include_directories: includes,
)
