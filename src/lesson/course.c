#include "lesson/course.h"

#include "lesson/outline.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* From glib-compile-resources. */
void ts_lessons_register_resource (void);

const char *const ts_course_names[] = {
  "neuron",      "xor",           "rate",       "zeros", "backpropagation", "gradient-check",
  "overfitting", "bias-variance", "optimizers", "depth", "approximation",   "digits",
  NULL,
};

static GBytes *
read_resource (const char *path, GError **error)
{
  static gsize registered;

  if (g_once_init_enter (&registered))
    {
      ts_lessons_register_resource ();
      g_once_init_leave (&registered, 1);
    }
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
}

static GBytes *
read_lesson (const char *name, GError **error)
{
  g_autofree char *resource =
      g_strconcat ("/org/thetascope/Thetascope/lessons/", name, TS_LESSON_SUFFIX, NULL);
  g_autofree char *known = g_strjoinv (", ", (GStrv) ts_course_names);
  g_autofree char *shown = g_filename_display_name (name);
  g_autoptr (GFile) file = g_file_new_for_path (name);
  GStatBuf status;

  if (g_strv_contains (ts_course_names, name))
    return read_resource (resource, error);
  if (g_stat (name, &status) != 0 || !S_ISREG (status.st_mode))
    g_set_error (error, TS_LESSON_ERROR, 0,
                 _ ("“%s” is neither a file nor one of the built-in lessons: %s."), shown, known);
  else if ((gsize) status.st_size > TS_LESSON_MAX_BYTES)
    g_set_error_literal (error, TS_LESSON_ERROR, 0, _ ("A lesson file may be at most 8 MB."));
  else
    return g_file_load_bytes (file, NULL, NULL, error);
  return NULL;
}

TsLesson *
ts_course_load (const char *name, TsNamesFunc list_names, GError **error)
{
  g_autoptr (GBytes) bytes = read_lesson (name, error);
  TsLesson *lesson;

  if (bytes == NULL)
    return NULL;

  lesson = ts_lesson_parse (g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "",
                            g_bytes_get_size (bytes), list_names, error);
  if (lesson != NULL && g_strv_contains (ts_course_names, name))
    lesson->name = g_strdup (name);
  return lesson;
}

const char *
ts_course_get_next (const TsLesson *lesson)
{
  for (int i = 0; ts_course_names[i] != NULL; i++)
    if (g_strcmp0 (lesson->name, ts_course_names[i]) == 0)
      return ts_course_names[i + 1];
  return NULL;
}
