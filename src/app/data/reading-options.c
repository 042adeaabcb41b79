#include "app/data/reading-options.h"

#include "app/data/option-row.h"
#include "app/widgets/widget.h"
#include "base/error.h"

#include <glib/gi18n.h>

static const TsChoice encodings[] = {
  { NULL, "UTF-8" },
  { "GB18030", N_ ("GB18030 (Chinese)") },
  { "UTF-16", "UTF-16" },
  { "Windows-1252", N_ ("Windows-1252 (Western)") },
  { "Big5", N_ ("Big5 (Traditional Chinese)") },
  { "CP932", N_ ("Shift JIS (Japanese)") },
  { "CP949", N_ ("EUC-KR (Korean)") },
  { "Windows-1250", N_ ("Windows-1250 (Central European)") },
  { "Windows-1251", N_ ("Windows-1251 (Cyrillic)") },
  { "Macintosh", N_ ("Mac Roman (Western)") },
  { "UTF-16BE", "UTF-16BE" },
  { NULL },
};

static const TsChoice separators[] = {
  { NULL, N_ ("Automatic") },        { "comma", N_ ("Comma") },
  { "semicolon", N_ ("Semicolon") }, { "tab", N_ ("Tab") },
  { "bar", N_ ("Vertical Bar") },    { "wide-comma", N_ ("Full-Width Comma") },
  { "space", N_ ("Spaces") },        { NULL },
};

static const TsChoice decimal_marks[] = {
  { NULL, N_ ("Automatic") },
  { "point", N_ ("Point: 1.5") },
  { "comma", N_ ("Comma: 1,5") },
  { NULL },
};

static const TsChoice date_orders[] = {
  { NULL, N_ ("Automatic") },
  { "dmy", N_ ("Day First") },
  { "mdy", N_ ("Month First") },
  { "ymd", N_ ("Year First") },
  { NULL },
};

static const TsChoice headers[] = {
  { NULL, N_ ("Automatic") },
  { "yes", N_ ("Names") },
  { "no", N_ ("Data") },
  { NULL },
};

static const struct
{
  TsDataOption option;
  const char *title;
  const char *help;
  const TsChoice *choices;
} rows[] = {
  { TS_DATA_OPTION_ENCODING, N_ ("Encoding"), N_ ("Change it if the letters look wrong"),
    encodings },
  { TS_DATA_OPTION_SEPARATOR, N_ ("Separator"), N_ ("What stands between two values"), separators },
  { TS_DATA_OPTION_DECIMAL, N_ ("Decimal Mark"), N_ ("The other mark then groups thousands"),
    decimal_marks },
  { TS_DATA_OPTION_DATE_ORDER, N_ ("Date Order"), N_ ("How to read a date such as 03/04/24"),
    date_orders },
  { TS_DATA_OPTION_HEADER, N_ ("First Row"), N_ ("Whether it names the columns"), headers },
  { TS_DATA_OPTION_SKIP, N_ ("Lines to Skip"), N_ ("Titles and comments above the table"), NULL },
  { TS_DATA_OPTION_MISSING, N_ ("Missing"), N_ ("What else marks a gap, such as -999") },
};

struct _TsReadingOptions
{
  GtkBox parent_instance;

  TsOptionRow *rows[G_N_ELEMENTS (rows)];
};

G_DEFINE_FINAL_TYPE (TsReadingOptions, ts_reading_options, GTK_TYPE_BOX)

void
ts_reading_options_show (TsReadingOptions *self, const TsDataOptions *options, const TsTable *table,
                         const GError *error)
{
  const char *remedy = error != NULL ? ts_error_get_remedy (error).option : NULL;
  g_auto (TsDataOptions) decided = { 0 };

  if (table != NULL)
    ts_table_describe_reading (table, &decided);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      ts_option_row_show (self->rows[i], options->values[rows[i].option],
                          decided.values[rows[i].option]);
      ts_widget_set_css_class (self->rows[i], "suspect",
                               g_strcmp0 (remedy, ts_data_option_get_spec (rows[i].option)->name)
                                   == 0);
    }
}

void
ts_reading_options_apply (TsReadingOptions *self, TsDataOptions *options)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    ts_option_row_apply (self->rows[i], options);
}

static void
on_row_changed (TsReadingOptions *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
ts_reading_options_class_init (TsReadingOptionsClass *klass)
{
  ts_signal_new ("changed", klass, 0);
}

static void
ts_reading_options_init (TsReadingOptions *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 10);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      self->rows[i] =
          ts_option_row_new (rows[i].option, _ (rows[i].title), _ (rows[i].help), rows[i].choices);
      g_signal_connect_swapped (self->rows[i], "changed", G_CALLBACK (on_row_changed), self);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->rows[i]));
    }
}
