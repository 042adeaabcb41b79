#include "table/formats/csv/preview.h"

#include "base/text.h"
#include "table/formats/csv/syntax.h"
#include "table/formats/registry.h"

#define FIRST_LINES 14
#define FIRST_LINES_OF_TWO_PARTS 5
#define CONTEXT_LINES 3
#define SHOWN_BYTES 400

static void
clear_line (gpointer line)
{
  g_free (((TsPreviewLine *) line)->text);
}

static gboolean
is_shown (gsize number, gsize wanted)
{
  return number <= (wanted > FIRST_LINES ? FIRST_LINES_OF_TWO_PARTS : FIRST_LINES)
         || (number + CONTEXT_LINES >= wanted && number <= wanted + CONTEXT_LINES && wanted > 0);
}

static void
add_line (GArray *lines, gsize number, const char *start, const char *end)
{
  g_autofree char *valid = g_utf8_make_valid (start, MIN (end - start, SHOWN_BYTES));
  TsPreviewLine line = { number };

  valid[strcspn (valid, "\r\n")] = '\0';
  line.text = ts_text_escape_controls (valid);
  g_array_append_val (lines, line);
}

/* Leaves the start of an unfinished line in @text, and its end, which may be half of CR LF. */
static void
take_lines (GArray *lines, GString *text, gboolean finished, gsize *number, gsize wanted)
{
  const char *end = text->str + text->len;
  const char *start = text->str;

  for (const char *next; start < end; start = next, ++*number)
    {
      next = ts_syntax_skip_line (start, end);
      if (next == end && !finished)
        break;
      if (is_shown (*number, wanted))
        add_line (lines, *number, start, next);
    }
  g_string_erase (text, 0, start - text->str);
  if (text->len > SHOWN_BYTES + 2)
    g_string_erase (text, SHOWN_BYTES, text->len - SHOWN_BYTES - 2);
}

GArray *
ts_preview_read (TsSource *source, const TsDataOptions *options, gsize line, TsJob *job)
{
  g_autoptr (TsInputText) input = ts_source_open_text (source, options, job);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (TsPreviewLine));
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean finished = input == NULL;
  gsize number = 1;

  g_array_set_clear_func (lines, clear_line);
  while (!finished && number <= MAX (line + CONTEXT_LINES, FIRST_LINES)
         && !ts_job_is_cancelled (job))
    {
      finished = !ts_input_text_read (input, text, job, NULL) || ts_input_text_is_finished (input)
                 || memchr (text->str, '\0', text->len) != NULL;
      take_lines (lines, text, finished, &number, line);
    }
  return lines;
}
