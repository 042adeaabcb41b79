#include "table/vocabulary.h"

#include <math.h>

#define LONGEST_TOKEN 16
#define LONGEST_DATE 64

/* These always mean a gap, in any letter case. NA is not listed because it must be in capitals: Na
 * is sodium. */
static const char *const gaps[] = {
  "?",       "N/A",    "NaN",     "-nan",    "null",   "(null)",  "<NA>",  "\\N",
  "#N/A",    "#NA",    "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",  "#NUM!", "#NULL!",
  "#SPILL!", "#CALC!", "#NV",     "#WERT!",  "#ZAHL!", "#BEZUG!", NULL,
};

static const char *const placeholders[] = {
  "-",    "--",  "---",     "***",     "–",    "—",    ".",    "..", "...",  "…",    "na",
  "none", "nil", "missing", "unknown", "n.a.", "n.d.", "k.a.", "无", "缺失", "未知", NULL,
};

static const char *const totals[] = {
  "total", "totals", "grand total", "sum",  "average", "mean",   "summe", "gesamt",
  "合计",  "总计",   "总和",        "平均", "平均值",  "total:", "sum:",  NULL,
};

static gboolean
is_listed (const char *const *list, const char *text)
{
  for (; *list != NULL; list++)
    if ((**list | 0x20) == (*text | 0x20) && g_ascii_strcasecmp (*list, text) == 0)
      return TRUE;
  return FALSE;
}

void
ts_vocabulary_init (TsVocabulary *vocabulary, const TsDataOptions *options)
{
  const char *missing = options->values[TS_DATA_OPTION_MISSING];

  vocabulary->decimal_mark = ts_data_options_get_mark (options, TS_DATA_OPTION_DECIMAL);
  vocabulary->has_first_layout = options->has_first_layout;
  vocabulary->missing = g_strsplit (missing != NULL ? missing : "", ",", -1);
  vocabulary->missing_numbers = g_array_new (FALSE, FALSE, sizeof (double));
  for (char **token = vocabulary->missing; *token != NULL; token++)
    {
      double value;

      g_strstrip (*token);
      if (ts_form_is_number (ts_number_parse (*token, strlen (*token), '.', &value)))
        g_array_append_val (vocabulary->missing_numbers, value);
    }
}

void
ts_vocabulary_clear (TsVocabulary *vocabulary)
{
  g_clear_pointer (&vocabulary->missing, g_strfreev);
  g_clear_pointer (&vocabulary->missing_numbers, g_array_unref);
}

GStrv
ts_vocabulary_dup_missing_words (const TsVocabulary *vocabulary)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  g_strv_builder_add_many (words, "", "NA", NULL);
  g_strv_builder_addv (words, (const char **) gaps);
  g_strv_builder_addv (words, (const char **) vocabulary->missing);
  return g_strv_builder_end (words);
}

gboolean
ts_vocabulary_is_missing_number (const TsVocabulary *vocabulary, double value)
{
  for (guint i = 0; i < vocabulary->missing_numbers->len; i++)
    if (g_array_index (vocabulary->missing_numbers, double, i) == value)
      return TRUE;
  return FALSE;
}

TsForm
ts_vocabulary_read_span (const TsVocabulary *vocabulary, const char *text, gsize length,
                         double *value)
{
  TsForm form = ts_number_parse (text, length, vocabulary->decimal_mark, value);

  if (vocabulary->missing[0] != NULL
      && (ts_vocabulary_is_missing_number (vocabulary, *value)
          || g_strv_contains ((const char *const *) vocabulary->missing, text)))
    {
      *value = NAN;
      return TS_FORM_MISSING;
    }
  if (form != TS_FORM_WORD || length > LONGEST_TOKEN)
    return form;
  if (length == 0 || g_str_equal (text, "NA") || is_listed (gaps, text))
    return TS_FORM_MISSING;
  return is_listed (placeholders, text) ? TS_FORM_PLACEHOLDER : TS_FORM_WORD;
}

TsForm
ts_vocabulary_read (const TsVocabulary *vocabulary, const char *text, double *value)
{
  return ts_vocabulary_read_span (vocabulary, text, strlen (text), value);
}

static gboolean
matches (GRegex **regex, const char *pattern, const char *text)
{
  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_EXTENDED, 0, NULL));
  return g_regex_match (*regex, text, 0, NULL);
}

#define MONTH "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
#define TIME "\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d+)?)? \\s?([ap]m)? \\s?(z|utc|gmt|[-+]\\d\\d:?\\d*)?"

gboolean
ts_vocabulary_is_date (const char *text)
{
  static GRegex *regex;

  return strlen (text) <= LONGEST_DATE
         && matches (&regex,
                     "(?i)^(" TIME "| \\d{8}t\\d{4,6}z? | ([a-z]{3,9},?\\s)?"
                     "( \\d{1,2}[-/.]\\d{1,2}[-/.](\\d\\d){1,2} | \\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}"
                     "| (19|20)\\d\\d[-/](0[1-9]|1[0-2]) | \\d{2,4}年\\d{1,2}月(\\d{1,2}日)?"
                     "| \\d{1,2}\\.?[-/\\s]?" MONTH "([-/,\\s]*\\d{2,4})?"
                     "|" MONTH "[-\\s]\\d{1,4}(st|nd|rd|th)?(,?\\s\\d{2,4})? )"
                     "([t,\\s]+" TIME ")? )$",
                     text);
}

gboolean
ts_vocabulary_is_total (const char *text)
{
  return is_listed (totals, text);
}

static gboolean
is_padding (const char *text)
{
  gunichar c = g_utf8_get_char (text);

  return g_unichar_isspace (c) || c == 0xfeff || c == 0x200b || c == 0x1a;
}

void
ts_vocabulary_trim (const char **text, gsize *length)
{
  const char *start = *text;
  const char *end = start + *length;

  while (start < end && !g_ascii_isgraph (*start) && is_padding (start))
    start = g_utf8_next_char (start);
  while (start < end && !g_ascii_isgraph (end[-1]) && is_padding (g_utf8_prev_char (end)))
    end = g_utf8_prev_char (end);
  *text = start;
  *length = end - start;
}
