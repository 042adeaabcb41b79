#include "model/export/c-text.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* Compilers need take no longer string literal. */
#define LONGEST_LITERAL 4095

static void
append_real (GString *out, double value, int digits)
{
  gsize start = out->len;

  ts_text_append_number (out, value, digits);
  if (strpbrk (out->str + start, ".e") == NULL)
    g_string_append (out, ".0");
}

void
ts_c_append_float (GString *out, float value)
{
  append_real (out, value, 9);
  g_string_append_c (out, 'f');
}

void
ts_c_append_double (GString *out, double value)
{
  if (isinf (value))
    g_string_append (out, value > 0 ? "HUGE_VAL" : "-HUGE_VAL");
  else
    append_real (out, value, 17);
}

void
ts_c_append_string (GString *out, const char *text)
{
  const guchar *byte = (const guchar *) text;

  if (strlen (text) > LONGEST_LITERAL)
    {
      g_string_append (out, "(const char[]) { ");
      for (; *byte != '\0'; byte++)
        g_string_append_printf (out, "'\\%o', ", *byte);
      g_string_append (out, "0 }");
      return;
    }

  /* Two question marks would begin a trigraph. */
  g_string_append_c (out, '"');
  for (; *byte != '\0'; byte++)
    if (!g_ascii_isprint (*byte))
      g_string_append_printf (out, "\\%03o", *byte);
    else
      g_string_append_printf (out, strchr ("\"\\?", *byte) != NULL ? "\\%c" : "%c", *byte);
  g_string_append_c (out, '"');
}

/* A space parts the pairs that open or close a comment or begin a trigraph, and the closing quote
 * keeps a backslash from the end of the line. */
void
ts_c_append_comment (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      g_string_append_unichar (out, g_unichar_isprint (character) ? character : ' ');
      if (g_str_has_prefix (text, "*/") || g_str_has_prefix (text, "/*")
          || g_str_has_prefix (text, "??"))
        g_string_append_c (out, ' ');
    }
  g_string_append_c (out, '"');
}

char *
ts_c_name_after_file (const char *path)
{
  g_autofree char *base = g_path_get_basename (path);
  char *ending = strrchr (base, '.');

  if (ending != NULL)
    *ending = '\0';
  g_strcanon (base, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

  if (base[strspn (base, "_")] == '\0')
    return g_strdup ("model");
  return g_strconcat (g_ascii_isdigit (base[0]) ? "model_" : "", base, NULL);
}
