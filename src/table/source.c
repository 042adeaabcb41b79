#include "table/source.h"

#include "table/samples.h"

#include <glib/gi18n.h>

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
      source->location = g_canonicalize_filename (argument, NULL);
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
  g_mutex_clear (&source->mutex);
}

TS_DEFINE_COUNTED (TsSource, ts_source, clear_source)
