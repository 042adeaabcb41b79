#include "app/data/reading-options.h"

#include "app/data/option-row.h"
#include "app/sidebar/row.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/widget.h"
#include "base/error.h"
#include "base/text.h"
#include "dataset/column-choices.h"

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

  /* Made anew for each list of tables. With no list, a table's name is typed. */
  TsOptionRow *table_row;
  GStrv tables, table_labels;
  TsChoice *table_choices;

  TsSidebarRow *labels_row;
  GtkLabel *labels_name;
  TsSource *labels;
};

G_DEFINE_FINAL_TYPE (TsReadingOptions, ts_reading_options, GTK_TYPE_BOX)

static void
on_row_changed (TsReadingOptions *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
forget_tables (TsReadingOptions *self)
{
  g_clear_pointer (&self->tables, g_strfreev);
  g_clear_pointer (&self->table_labels, g_strfreev);
  g_clear_pointer (&self->table_choices, g_free);
}

static void
make_table_row (TsReadingOptions *self, GStrv tables)
{
  guint n = tables != NULL ? g_strv_length (tables) : 0;

  if (self->table_row != NULL)
    gtk_box_remove (GTK_BOX (self), GTK_WIDGET (self->table_row));
  forget_tables (self);
  self->tables = g_strdupv (tables);
  self->table_labels = g_new0 (char *, n + 1);
  self->table_choices = g_new0 (TsChoice, n + 2);
  self->table_choices[0].label = N_ ("Automatic");
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name = ts_text_escape_controls (tables[i]);

      self->table_labels[i] = g_strdup_printf ("%u. %s", i + 1, name);
      self->table_choices[i + 1] = (TsChoice){ self->tables[i], self->table_labels[i] };
    }
  self->table_row = ts_option_row_new (TS_DATA_OPTION_TABLE, _ ("Table"),
                                       _ ("Which sheet, archive member or array of inputs"),
                                       n > 0 ? self->table_choices : NULL);
  g_signal_connect_swapped (self->table_row, "changed", G_CALLBACK (on_row_changed), self);
  gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (self->table_row));
}

/* @file is NULL if the file could not be read, and then any table might be worth a try. */
static void
show_tables (TsReadingOptions *self, const char *given, const TsDeclarations *file)
{
  GStrv tables = file != NULL ? file->tables : NULL;
  const char *chosen = tables != NULL ? tables[file->chosen] : given;

  if (tables == NULL || self->tables == NULL
          ? tables != self->tables
          : !g_strv_equal ((const char *const *) tables, (const char *const *) self->tables))
    make_table_row (self, tables);
  ts_option_row_show (self->table_row, given, chosen);
  gtk_widget_set_visible (GTK_WIDGET (self->table_row), file == NULL || tables != NULL);
}

/* @found is what was used without being asked for, or NULL. */
static void
show_labels (TsReadingOptions *self, TsSource *given, const TsSource *found)
{
  g_autoptr (TsSource) old = self->labels;
  const TsSource *shown = given != NULL ? given : found;

  self->labels = given != NULL ? ts_source_ref (given) : NULL;
  gtk_label_set_label (self->labels_name, shown != NULL ? shown->title : _ ("Choose…"));
  ts_sidebar_row_set_given (self->labels_row, given != NULL);
}

static void
take_labels (GtkWidget *widget, const char *path)
{
  g_autoptr (TsSource) source = path != NULL ? ts_source_new (path) : NULL;

  show_labels (TS_READING_OPTIONS (widget), source, NULL);
  on_row_changed (TS_READING_OPTIONS (widget));
}

static void
on_labels_reset (GtkWidget *self)
{
  take_labels (self, NULL);
}

static void
on_labels_clicked (GtkWidget *self)
{
  const TsFileRequest request = { _ ("Open Labels"), NULL, _ ("Tables"),
                                  (const char *[]){ TS_TABLE_SUFFIXES, NULL } };

  ts_dialogs_choose_file (self, &request, take_labels);
}

void
ts_reading_options_show (TsReadingOptions *self, const TsDataOptions *options, const TsTable *table,
                         const GError *error)
{
  const char *remedy = error != NULL ? ts_error_get_remedy (error).option : NULL;
  const TsDeclarations *file = table != NULL ? ts_table_get_declarations (table) : NULL;
  g_auto (TsDataOptions) decided = { 0 };

  show_tables (self, options->values[TS_DATA_OPTION_TABLE], file);
  show_labels (self, options->labels, file != NULL ? file->labels : NULL);
  ts_widget_set_css_class (self->table_row, "suspect", g_strcmp0 (remedy, "table") == 0);
  ts_widget_set_css_class (self->labels_row, "suspect", g_strcmp0 (remedy, "labels") == 0);
  if (table != NULL)
    ts_table_describe_reading (table, &decided);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      gtk_widget_set_visible (GTK_WIDGET (self->rows[i]),
                              file == NULL || ts_declarations_use_option (file, rows[i].option));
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
  g_autofree char *table = g_strdup (options->values[TS_DATA_OPTION_TABLE]);
  gboolean has_other_table;

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    ts_option_row_apply (self->rows[i], options);
  ts_option_row_apply (self->table_row, options);
  has_other_table = g_strcmp0 (table, options->values[TS_DATA_OPTION_TABLE]) != 0;

  /* What was said about one table's columns and layout is nothing to another. */
  if (has_other_table || options->labels != self->labels)
    ts_column_forget_choices (options);
  if (has_other_table)
    {
      ts_data_options_set (options, TS_DATA_OPTION_HEADER, NULL, NULL);
      ts_data_options_set (options, TS_DATA_OPTION_SKIP, NULL, NULL);
    }
  ts_data_options_set_labels (options, self->labels);
}

static void
ts_reading_options_finalize (GObject *object)
{
  TsReadingOptions *self = TS_READING_OPTIONS (object);

  forget_tables (self);
  g_clear_pointer (&self->labels, ts_source_unref);
  G_OBJECT_CLASS (ts_reading_options_parent_class)->finalize (object);
}

static void
add_labels_row (TsReadingOptions *self)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", "labels", "width-request", 140, NULL);

  self->labels_name = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "max-width-chars", 12, NULL);
  gtk_button_set_child (GTK_BUTTON (button), GTK_WIDGET (self->labels_name));
  self->labels_row = ts_sidebar_row_new (
      _ ("Labels"), _ ("Another file that holds the target, row by row"), button);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_labels_clicked), self);
  g_signal_connect_swapped (self->labels_row, "reset", G_CALLBACK (on_labels_reset), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->labels_row));
}

static void
ts_reading_options_class_init (TsReadingOptionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_reading_options_finalize;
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
  make_table_row (self, NULL);
  add_labels_row (self);
}
