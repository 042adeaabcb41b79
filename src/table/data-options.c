#include "table/data-options.h"

#include "base/text.h"
#include "table/date.h"
#include "table/size-limits.h"

#include <glib/gi18n.h>

#define MIN_GENERATED_ROWS 4
#define MAX_GENERATED_ROWS 10000000

static const TsDataOptionSpec specs[TS_N_DATA_OPTIONS] = {
  [TS_DATA_OPTION_TARGET] = { "target", "COLUMNS",
                              N_ ("What to predict (default: a column named or placed like a "
                                  "target)") },
  [TS_DATA_OPTION_IGNORE] = { "ignore", "COLUMNS", N_ ("Columns to leave out") },
  [TS_DATA_OPTION_USE] = { "use", "COLUMNS", N_ ("Columns to keep that would be left out") },
  [TS_DATA_OPTION_CATEGORICAL] = { "categorical", "COLUMNS",
                                   N_ ("Columns whose values are categories"),
                                   .label = N_ ("Categorical") },
  [TS_DATA_OPTION_NUMERIC] = { "numeric", "COLUMNS", N_ ("Columns whose values are numbers"),
                               .label = N_ ("Numeric") },
  [TS_DATA_OPTION_DATE] = { "date", "COLUMNS", N_ ("Columns whose values are dates or times"),
                            .label = N_ ("Date or Time") },
  [TS_DATA_OPTION_LITERAL] = { "literal", "COLUMNS",
                               N_ ("Columns to read as written: no dates, units, missing codes or "
                                   "joined spellings"),
                               .label = N_ ("As Written") },
  [TS_DATA_OPTION_TASK] = { "task", "auto|classify|regress",
                            N_ ("Whether to predict a class or a number"), .label = N_ ("Task") },
  [TS_DATA_OPTION_LEAVE_OUT] = { "leave-out", "ROWS",
                                 N_ ("Rows to leave out, by number or condition, such as “3,17-20; "
                                     "age > 100”") },
  [TS_DATA_OPTION_TABLE] = { "table", "NAME|N",
                             N_ ("Which sheet, archive member or array of inputs"), TRUE,
                             .label = N_ ("Table") },
  [TS_DATA_OPTION_LABELS] = { "labels", "FILE", N_ ("Take the target from this file, row by row"),
                              TRUE },
  [TS_DATA_OPTION_HEADER] = { "header", "auto|yes|no",
                              N_ ("Whether the first row names the columns"), TRUE },
  [TS_DATA_OPTION_SEPARATOR] = { "separator", "MARK",
                                 N_ ("Between values: comma, semicolon, tab, bar, space or a "
                                     "character"),
                                 TRUE },
  [TS_DATA_OPTION_DECIMAL] = { "decimal", "point|comma", N_ ("The decimal mark"), TRUE,
                               .label = N_ ("Decimal Mark") },
  [TS_DATA_OPTION_DATE_ORDER] = { "date-order", "dmy|mdy|ymd",
                                  N_ ("The order of day, month and year in a date such as "
                                      "03/04/24"),
                                  TRUE, .label = N_ ("Date Order") },
  [TS_DATA_OPTION_ENCODING] = { "encoding", "NAME",
                                N_ ("The text encoding, such as GB18030 (default: UTF-8)"), TRUE },
  [TS_DATA_OPTION_MISSING] = { "missing", "TOKEN[,TOKEN…]",
                               N_ ("What else stands for a missing value"), TRUE,
                               .label = N_ ("Missing") },
  [TS_DATA_OPTION_SKIP] = { "skip", "N", N_ ("How many lines stand above the table"), TRUE,
                            .label = N_ ("Lines to Skip") },
  [TS_DATA_OPTION_NOISE] = { "noise", "AMOUNT", N_ ("The noise in a generated sample, from 0 to 1"),
                             TRUE, .label = N_ ("Noise") },
  [TS_DATA_OPTION_ROWS] = { "rows", "N", N_ ("The size of a generated sample"), TRUE,
                            .label = N_ ("Rows") },
  [TS_DATA_OPTION_SPLIT] = { "split", "auto|random|time|group", N_ ("How rows are held out"),
                             .label = N_ ("Split") },
  [TS_DATA_OPTION_SPLIT_BY] = { "split-by", "COLUMN",
                                N_ ("The date or identifier that rows are held out by"),
                                .label = N_ ("Split By") },
  [TS_DATA_OPTION_VALIDATION_DATA] = { "validation-data", "FILE",
                                       N_ ("Take the validation rows from this file") },
  [TS_DATA_OPTION_TEST_DATA] = { "test-data", "FILE", N_ ("Take the test rows from this file") },
};

/* The first name of each mark is the one that is stored. */
static const struct
{
  const char *name;
  char mark;
} marks[] = {
  { "comma", ',' },
  { "semicolon", ';' },
  { "tab", '\t' },
  { "\\t", '\t' },
  { "bar", '|' },
  { "pipe", '|' },
  { "space", ' ' },
  { "point", '.' },
  { "whitespace", ' ' },
  { "dot", '.' },
  { "wide-comma", TS_WIDE_COMMA },
  { "，", TS_WIDE_COMMA },
};

const TsDataOptionSpec *
ts_data_option_get_spec (TsDataOption option)
{
  return &specs[option];
}

static char
parse_mark (const char *value)
{
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (g_ascii_strcasecmp (value, marks[i].name) == 0)
      return marks[i].mark;
  return strlen (value) == 1 && (g_ascii_ispunct (*value) || *value == ' ' || *value == '\t')
             ? *value
             : 0;
}

static const char *
name_mark (const char *value)
{
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (marks[i].mark == parse_mark (value))
      return marks[i].name;
  return value;
}

static gboolean
is_encoding (const char *name)
{
  g_autofree char *converted = g_convert ("", 0, "UTF-8", name, NULL, NULL, NULL);

  /* A suffix such as //IGNORE would tell iconv to drop what it cannot read. */
  return converted != NULL && *name != '\0' && strchr (name, '/') == NULL;
}

static gboolean
is_fraction (const char *value)
{
  char *end;
  double number = g_ascii_strtod (value, &end);

  return end != value && *end == '\0' && number >= 0 && number <= 1;
}

/* NULL if @option accepts @value; otherwise a sentence that says what it does accept. */
static const char *
find_objection (TsDataOption option, const char *value)
{
  char mark = parse_mark (value);

  switch (option)
    {
    case TS_DATA_OPTION_TASK:
      return g_str_equal (value, "classify") || g_str_equal (value, "regress")
                 ? NULL
                 : _ ("Choose auto, classify or regress.");
    case TS_DATA_OPTION_SPLIT:
      return g_strv_contains ((const char *[]){ "random", "time", "group", NULL }, value)
                 ? NULL
                 : _ ("Choose auto, random, time or group.");
    case TS_DATA_OPTION_HEADER:
      return g_str_equal (value, "yes") || g_str_equal (value, "no")
                 ? NULL
                 : _ ("Choose auto, yes or no.");
    case TS_DATA_OPTION_SEPARATOR:
      return mark != 0 && mark != '"'
                 ? NULL
                 : _ ("Choose comma, semicolon, tab, bar, space or one punctuation mark.");
    case TS_DATA_OPTION_DECIMAL:
      return mark == '.' || mark == ',' ? NULL : _ ("Choose point or comma.");
    case TS_DATA_OPTION_DATE_ORDER:
      return ts_date_order_from_name (value) != TS_DATE_ORDER_UNKNOWN
                 ? NULL
                 : _ ("Choose dmy, mdy or ymd.");
    case TS_DATA_OPTION_ENCODING:
      return is_encoding (value) ? NULL
                                 : _ ("Name an encoding such as GB18030, UTF-16 or Windows-1252.");
    case TS_DATA_OPTION_SKIP:
      return g_ascii_string_to_unsigned (value, 10, 0, TS_MAX_ROWS, NULL, NULL)
                 ? NULL
                 : _ ("Give a number of lines.");
    case TS_DATA_OPTION_NOISE:
      return is_fraction (value) ? NULL : _ ("Give a number from 0 to 1.");
    case TS_DATA_OPTION_ROWS:
      return g_ascii_string_to_unsigned (value, 10, MIN_GENERATED_ROWS, MAX_GENERATED_ROWS, NULL,
                                         NULL)
                 ? NULL
                 : _ ("Give a whole number from 4 to 10,000,000.");
    default:
      return g_utf8_validate (value, -1, NULL) ? NULL : _ ("Give UTF-8 text.");
    }
}

static void
set_source (TsSource **place, TsSource *source)
{
  g_autoptr (TsSource) old = *place;

  *place = source != NULL ? ts_source_ref (source) : NULL;
}

static void
set_file (TsDataOptions *options, TsDataOption option, TsSource *source)
{
  int index = (int) option - TS_DATA_OPTION_VALIDATION_DATA;

  if (option == TS_DATA_OPTION_LABELS)
    set_source (&options->labels, source);
  else if (options->held_out[index] != source)
    {
      set_source (&options->held_out[index], source);
      set_source (&options->held_out_labels[index], NULL);
    }
}

static void
name_file (TsDataOptions *options, TsDataOption option, TsSource *source)
{
  set_file (options, option, source);
  g_free (options->values[option]);
  options->values[option] =
      source == NULL ? NULL
                     : g_strdup (source->location != NULL ? source->location : source->title);
}

void
ts_data_options_set_held_out (TsDataOptions *options, int index, TsSource *source)
{
  name_file (options, TS_DATA_OPTION_VALIDATION_DATA + index, source);
}

void
ts_data_options_set_labels (TsDataOptions *options, TsSource *source)
{
  name_file (options, TS_DATA_OPTION_LABELS, source);
}

void
ts_data_options_leave_file (TsDataOptions *options)
{
  ts_data_options_set_labels (options, NULL);
  g_clear_pointer (&options->values[TS_DATA_OPTION_TABLE], g_free);
}

void
ts_data_options_expect (TsDataOptions *options, int n_inputs, const char *name, int position)
{
  g_autofree char *from_zero = g_strdup_printf ("x%d", position);

  options->sparse.n_inputs = n_inputs;
  options->sparse.first = g_str_equal (name, from_zero) ? 0 : 1;
}

gboolean
ts_data_options_set (TsDataOptions *options, TsDataOption option, const char *value, GError **error)
{
  const char *objection;
  char *stored;

  if (value == NULL || g_str_equal (value, "auto"))
    {
      g_clear_pointer (&options->values[option], g_free);
      if (ts_data_option_names_file (option))
        set_file (options, option, NULL);
      return TRUE;
    }
  if ((objection = find_objection (option, value)) != NULL)
    {
      g_autofree char *quoted = ts_text_quote (value);

      /* Translators: an option's name, a value, and a sentence on what would be right. */
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--%s cannot be %s. %s"),
                   specs[option].name, quoted, objection);
      return FALSE;
    }
  if (option == TS_DATA_OPTION_SEPARATOR || option == TS_DATA_OPTION_DECIMAL)
    value = name_mark (value);
  stored = *value != '\0' ? g_strdup (value) : NULL;
  g_free (options->values[option]);
  options->values[option] = stored;
  if (ts_data_option_names_file (option))
    {
      g_autoptr (TsSource) source = stored != NULL ? ts_source_new (stored) : NULL;

      set_file (options, option, source);
    }
  return TRUE;
}

char
ts_data_options_get_mark (const TsDataOptions *options, TsDataOption option)
{
  return options->values[option] != NULL ? parse_mark (options->values[option]) : 0;
}

gboolean
ts_data_options_equal (const TsDataOptions *a, const TsDataOptions *b)
{
  for (int i = 0; i < TS_N_DATA_OPTIONS; i++)
    if (g_strcmp0 (a->values[i], b->values[i]) != 0)
      return FALSE;
  return TRUE;
}

gboolean
ts_data_options_read_alike (const TsDataOptions *a, const TsDataOptions *b)
{
  for (int i = 0; i < TS_N_DATA_OPTIONS; i++)
    if (specs[i].reads && g_strcmp0 (a->values[i], b->values[i]) != 0)
      return FALSE;
  return TRUE;
}

void
ts_data_options_copy (TsDataOptions *destination, const TsDataOptions *source)
{
  destination->has_first_layout = source->has_first_layout;
  for (int i = 0; i < TS_N_DATA_OPTIONS; i++)
    {
      char *value = g_strdup (source->values[i]);

      g_free (destination->values[i]);
      destination->values[i] = value;
    }
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    {
      set_source (&destination->held_out[i], source->held_out[i]);
      set_source (&destination->held_out_labels[i], source->held_out_labels[i]);
    }
  set_source (&destination->labels, source->labels);
  destination->sparse = source->sparse;
}

void
ts_data_options_clear (TsDataOptions *options)
{
  ts_data_options_copy (options, &(TsDataOptions){ 0 });
}
