#include "lesson/outline.h"

#include "base/text.h"

#include <glib/gi18n.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define INDENT "  "

G_DEFINE_QUARK (ts_lesson_error, ts_lesson_error)

static void
free_entry (gpointer data)
{
  TsEntry *entry = data;

  g_free (entry->key);
  g_free (entry->language);
  if (entry->value != NULL)
    g_string_free (entry->value, TRUE);
  g_free (entry);
}

static gboolean
add_entry (GPtrArray *entries, const char *text, int line, GError **error)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("^(?:\\[(\\w+)\\]\\s*$|([\\w-]+)(?:\\[([\\w@]+)\\])?\\s*=[ \t]*)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  gboolean is_heading = text[0] == '[';
  TsEntry *entry;
  int end;

  if (!g_regex_match (regex, text, 0, &match))
    {
      g_autofree char *quoted = ts_text_quote (text);

      g_set_error (error, TS_LESSON_ERROR, 0,
                   _ ("%s is neither a [Section] nor a Key = value. If it goes on from the line "
                      "above, indent it."),
                   quoted);
      return FALSE;
    }

  g_match_info_fetch_pos (match, 0, NULL, &end);
  entry = g_new (TsEntry, 1);
  *entry =
      (TsEntry){ g_match_info_fetch (match, is_heading ? 1 : 2),
                 g_match_info_get_match_count (match) > 3 ? g_match_info_fetch (match, 3) : NULL,
                 is_heading ? NULL : g_string_new (text + end), line };
  g_ptr_array_add (entries, entry);
  return TRUE;
}

static void
go_on (GString *value, const char *text, int n_breaks)
{
  for (int i = 0; i < n_breaks && value->len > 0; i++)
    g_string_append_c (value, '\n');
  g_string_append (value, text + (g_str_has_prefix (text, INDENT) ? strlen (INDENT) : 1));
}

GPtrArray *
ts_outline_parse (const char *text, gsize size, int *line, GError **error)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (free_entry);
  const char *end = text + size;
  int n_breaks = 1;

  if (size >= strlen (BYTE_ORDER_MARK) && strncmp (text, BYTE_ORDER_MARK, 3) == 0)
    text += strlen (BYTE_ORDER_MARK);
  for (*line = 1; text < end; ++*line)
    {
      const char *stop = memchr (text, '\n', end - text);
      gsize length = (stop != NULL ? stop : end) - text;
      g_autofree char *own = g_strndup (text, length - (length > 0 && text[length - 1] == '\r'));
      TsEntry *last = entries->len > 0 ? g_ptr_array_index (entries, entries->len - 1) : NULL;
      gboolean blank = own[strspn (own, " \t")] == '\0';

      if (!g_utf8_validate_len (text, length, NULL))
        {
          g_set_error_literal (error, TS_LESSON_ERROR, 0, _ ("Save the lesson as UTF-8 text."));
          return NULL;
        }
      if (!blank && g_ascii_isspace (own[0]) && last != NULL && last->value != NULL)
        go_on (last->value, own, n_breaks);
      else if (!blank && own[0] != '#' && !add_entry (entries, g_strchug (own), *line, error))
        return NULL;
      n_breaks = blank ? n_breaks + 1 : 1;
      text = stop != NULL ? stop + 1 : end;
    }
  return g_steal_pointer (&entries);
}

void
ts_outline_append (GString *out, const char *key, const char *value)
{
  g_string_append_printf (out, "%s =%s", key, strchr (value, '\n') != NULL ? "\n" INDENT : " ");
  for (const char *c = value; *c != '\0'; c++)
    {
      g_string_append_c (out, *c);
      if (*c == '\n' && c[1] != '\0')
        g_string_append (out, INDENT);
    }
  if (out->str[out->len - 1] != '\n')
    g_string_append_c (out, '\n');
}

/* Chinese has no spaces between its characters, nor after its punctuation. */
static gboolean
needs_space (const GString *before, const char *after)
{
  gunichar last = g_utf8_get_char (g_utf8_prev_char (before->str + before->len));

  return !g_unichar_iswide (last)
         || !(g_unichar_ispunct (last) || g_unichar_iswide (g_utf8_get_char (after)));
}

char *
ts_outline_reflow (const char *value)
{
  g_auto (GStrv) lines = g_strsplit (value, "\n", -1);
  GString *text = g_string_new (NULL);

  for (int i = 0; lines[i] != NULL; i++)
    {
      if (*g_strstrip (lines[i]) == '\0')
        continue;

      if (text->len > 0 && *lines[i - 1] == '\0')
        g_string_append (text, "\n\n");
      else if (text->len > 0 && needs_space (text, lines[i]))
        g_string_append_c (text, ' ');
      g_string_append (text, lines[i]);
    }
  return g_string_free (text, FALSE);
}

gboolean
ts_outline_refuse_word (const char *word, const char *known, GError **error)
{
  g_autofree char *quoted = ts_text_quote (word);

  /* Translators: a word in a lesson file, and a list of those that may stand there. */
  g_set_error (error, TS_LESSON_ERROR, 0, _ ("%s means nothing here. Use one of: %s."), quoted,
               known);
  return FALSE;
}
