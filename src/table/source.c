#include "table/source.h"

#include "base/path.h"
#include "table/samples.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

static TsSource *
create_source (void)
{
  TsSource *source = g_atomic_rc_box_new0 (TsSource);

  source->piped = g_string_new (NULL);
  g_mutex_init (&source->mutex);
  return source;
}

TsSource *
ts_source_new (const char *argument)
{
  TsSource *source = create_source ();

  if (g_str_equal (argument, "-"))
    {
      source->kind = TS_SOURCE_STDIN;
      source->location = g_strdup (argument);
      source->title = g_strdup (_ ("Standard Input"));
    }
  else if (g_str_has_prefix (argument, TS_SAMPLE_PREFIX))
    {
      const TsSample *sample = ts_sample_find (argument);

      source->kind = TS_SOURCE_SAMPLE;
      source->location = g_strdup (argument);
      source->title = g_utf8_make_valid (sample != NULL ? _ (sample->title) : argument, -1);
    }
  else
    {
      source->kind = TS_SOURCE_FILE;
      source->location = ts_path_resolve (argument, NULL);
      source->title = g_filename_display_basename (source->location);
    }
  return source;
}

TsSource *
ts_source_new_for_text (const char *title, GBytes *text)
{
  TsSource *source = create_source ();

  source->kind = TS_SOURCE_TEXT;
  source->title = g_strdup (title);
  source->text = g_bytes_ref (text);
  return source;
}

static void
clear_source (TsSource *source)
{
  g_free (source->location);
  g_free (source->title);
  g_bytes_unref (source->text);
  g_string_free (source->piped, TRUE);
  g_clear_object (&source->pipe);
  g_mutex_clear (&source->mutex);
}

TS_DEFINE_COUNTED (TsSource, ts_source, clear_source)

GBytes *
ts_source_read (TsSource *source, gsize limit, TsJob *job, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&source->mutex);
  g_autoptr (GFile) file = g_file_new_for_path (source->location);
  g_autofree char *most = g_format_size_full (limit, G_FORMAT_SIZE_IEC_UNITS);
  gboolean piped = source->piped->len > 0 || source->kind == TS_SOURCE_STDIN;
  GStatBuf status = { .st_size = (off_t) source->piped->len };

  if ((piped || g_stat (source->location, &status) == 0) && (gsize) status.st_size > limit)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                   _ ("“%s” is larger than %s, which is the most that a model file can include."),
                   source->title, most);
      return NULL;
    }
  return piped ? g_bytes_new (source->piped->str, source->piped->len)
               : g_file_load_bytes (file, ts_job_get_cancellable (job), NULL, error);
}
