#include "base/text.h"

#include "base/number.h"

#include <glib/gi18n.h>

#define QUOTED_CHARACTERS 40
#define LISTED_TEXTS 8

char *
ts_text_format_number (double value, int digits)
{
  GString *out = g_string_new (NULL);

  ts_text_append_number (out, value, digits);
  return g_string_free (out, FALSE);
}

static gboolean
is_formula (const char *text)
{
  double value;

  /* A sign alone, or a row of them, is text to a spreadsheet too. */
  return text[strspn (text, "+-")] != '\0' && strchr ("=+-@\t\r", text[0]) != NULL
         && !ts_form_is_number (ts_number_parse (text, strlen (text), 0, &value));
}

void
ts_text_append_csv_cell (GString *out, const char *text, gboolean guards)
{
  gboolean quoted = strpbrk (text, ",;\t\"\r\n") != NULL;

  if (quoted)
    g_string_append_c (out, '"');
  if (guards && is_formula (text))
    g_string_append_c (out, '\'');
  for (const char *p = text; *p != '\0'; p++)
    {
      if (*p == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *p);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

static gboolean
changes_direction (gunichar c)
{
  return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *
ts_text_escape_controls (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new (NULL);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == '\n' || c == '\r' || c == '\t')
        g_string_append (out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      else if (g_unichar_iscntrl (c))
        g_string_append_printf (out, "\\x%02x", c);
      else if (changes_direction (c))
        g_string_append_printf (out, "\\u%04x", c);
      else
        g_string_append_unichar (out, c);
    }
  return g_string_free (out, FALSE);
}

int
ts_text_measure_width (const char *text)
{
  int width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (!g_unichar_iszerowidth (c))
        width += g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}

char *
ts_text_quote (const char *text)
{
  g_autofree char *shown = ts_text_escape_controls (text);
  gboolean cut = g_utf8_strlen (shown, -1) > QUOTED_CHARACTERS;

  if (cut)
    *g_utf8_offset_to_pointer (shown, QUOTED_CHARACTERS) = '\0';
  return g_strconcat ("“", shown, cut ? "…" : "", "”", NULL);
}

char *
ts_text_quote_list (const char *const *texts)
{
  GString *out = g_string_new (NULL);

  for (int i = 0; texts[i] != NULL && i <= LISTED_TEXTS; i++)
    {
      g_autofree char *quoted = ts_text_quote (texts[i]);

      if (i > 0)
        /* Translators: stands between the items of a list. */
        g_string_append (out, C_ ("list", ", "));
      g_string_append (out, i < LISTED_TEXTS ? quoted : "…");
    }
  return g_string_free (out, FALSE);
}

char *
ts_text_fold (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *folded = g_utf8_casefold (g_strstrip (valid), -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_NFKC);
}

char *
ts_text_join_sentences (const char *first, const char *second)
{
  if (first == NULL || second == NULL)
    return g_strdup (first != NULL ? first : second);

  /* Translators: two sentences, one after the other. */
  return g_strdup_printf (C_ ("sentences", "%s %s"), first, second);
}

void
ts_text_add_sentence (char **text, const char *sentence)
{
  g_autofree char *before = *text;

  *text = ts_text_join_sentences (before, sentence);
}
