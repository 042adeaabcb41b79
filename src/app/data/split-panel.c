#include "app/data/split-panel.h"

#include "app/data/option-row.h"
#include "app/sidebar/drop-down.h"
#include "app/sidebar/row.h"
#include "app/widgets/dialogs.h"
#include "dataset/held-out-text.h"

#include <glib/gi18n.h>

static const TsChoice kinds[] = {
  { NULL, N_ ("Automatic") },
  { "random", N_ ("At Random") },
  { "time", N_ ("Latest Rows") },
  { "group", N_ ("Whole Groups") },
  { NULL },
};

struct _TsSplitPanel
{
  TsPanel parent_instance;

  GtkLabel *reason;
  GtkLabel *parts[TS_N_PARTS];
  TsOptionRow *kind;
  GtkDropDown *column;
  TsSidebarRow *column_row;
  GtkLabel *files[TS_N_HELD_OUT];
  TsSidebarRow *file_rows[TS_N_HELD_OUT];
  TsData *listed; /* whose columns the drop-down has */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (TsSplitPanel, ts_split_panel, TS_TYPE_PANEL)

static void
show_columns (TsSplitPanel *self, TsData *data)
{
  const char *given = data->options.values[TS_DATA_OPTION_SPLIT_BY];
  g_autoptr (GArray) found =
      given != NULL ? ts_table_find_columns (data->table, given, NULL) : NULL;
  g_autofree const char **names = g_new0 (const char *, data->n_columns + 2);

  names[0] = _ ("Automatic");
  for (int i = 0; i < data->n_columns; i++)
    names[i + 1] = ts_column_get_title (&data->columns[i]);
  self->updating = TRUE;
  if (data != self->listed)
    ts_drop_down_set_names (self->column, names);
  ts_set_counted (&self->listed, data, ts_data);
  gtk_drop_down_set_selected (self->column, found != NULL ? g_array_index (found, int, 0) + 1 : 0);
  ts_sidebar_row_set_given (self->column_row, given != NULL);
  self->updating = FALSE;
}

static void
update (TsSplitPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsDataset *dataset = ts_document_get_dataset (document);
  g_autofree char *reason = NULL;
  const TsDataOptions *options;

  if (dataset == NULL)
    g_clear_pointer (&self->listed, ts_data_unref);
  if (dataset == NULL || ts_document_get_loading (document) != NULL)
    return;

  options = &dataset->data->options;
  reason = ts_held_out_describe (dataset);
  gtk_label_set_text (self->reason, reason);
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      g_autofree char *rows = ts_held_out_describe_part (dataset, part);
      g_autofree char *text = g_strjoin (" · ", ts_part_get_label (part), rows, NULL);

      ts_widget_show_text (self->parts[part], dataset->parts[part].n > 0 ? text : NULL);
    }

  ts_option_row_show (self->kind, options->values[TS_DATA_OPTION_SPLIT], NULL);
  show_columns (self, dataset->data);
  gtk_widget_set_visible (GTK_WIDGET (self->column_row),
                          g_strcmp0 (options->values[TS_DATA_OPTION_SPLIT], "random") != 0);
  for (int i = 0; i < TS_N_HELD_OUT; i++)
    {
      gtk_label_set_text (self->files[i], options->held_out[i] != NULL ? options->held_out[i]->title
                                                                       : _ ("Choose…"));
      ts_sidebar_row_set_given (self->file_rows[i], options->held_out[i] != NULL);
    }
}

static void
set_option (gpointer self, TsDataOption option, const char *value)
{
  g_autoptr (GError) error = NULL;

  if (!ts_document_set_option (ts_panel_get_document (self), ts_data_option_get_spec (option)->name,
                               value != NULL ? value : "", &error))
    ts_dialogs_toast (self, error->message);
}

static void
on_kind_changed (TsSplitPanel *self)
{
  g_auto (TsDataOptions) options = { 0 };

  ts_option_row_apply (self->kind, &options);
  set_option (self, TS_DATA_OPTION_SPLIT, options.values[TS_DATA_OPTION_SPLIT]);
}

static void
on_column_selected (TsSplitPanel *self)
{
  int column = (int) gtk_drop_down_get_selected (self->column) - 1;
  g_autofree char *name = NULL;

  if (self->updating || self->listed == NULL)
    return;
  name = column >= 0 ? ts_table_name_columns (self->listed->table, &column, 1) : NULL;
  set_option (self, TS_DATA_OPTION_SPLIT_BY, name);
}

static void
on_reset (TsSplitPanel *self, TsSidebarRow *row)
{
  set_option (self,
              row == self->column_row     ? TS_DATA_OPTION_SPLIT_BY
              : row == self->file_rows[0] ? TS_DATA_OPTION_VALIDATION_DATA
                                          : TS_DATA_OPTION_TEST_DATA,
              NULL);
}

static void
take_validation_file (GtkWidget *self, const char *path)
{
  set_option (self, TS_DATA_OPTION_VALIDATION_DATA, path);
}

static void
take_test_file (GtkWidget *self, const char *path)
{
  set_option (self, TS_DATA_OPTION_TEST_DATA, path);
}

static void
choose_file (TsSplitPanel *self, GtkButton *button)
{
  gboolean tests = gtk_button_get_child (button) == GTK_WIDGET (self->files[1]);
  TsFileRequest request = { tests ? _ ("Test File") : _ ("Validation File"), NULL, _ ("Tables"),
                            (const char *[]){ TS_TABLE_SUFFIXES, NULL } };

  ts_dialogs_choose_file (GTK_WIDGET (self), &request,
                          tests ? take_test_file : take_validation_file);
}

static void
ts_split_panel_finalize (GObject *object)
{
  g_clear_pointer (&TS_SPLIT_PANEL (object)->listed, ts_data_unref);
  G_OBJECT_CLASS (ts_split_panel_parent_class)->finalize (object);
}

static void
ts_split_panel_class_init (TsSplitPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_split_panel_finalize;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (update));
  ts_panel_class_follow (klass, "notify::loading", G_CALLBACK (update));
}

static GtkLabel *
add_label (GtkBox *box, const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", 24, "css-classes", (const char *[]){ style, NULL }, NULL);

  gtk_box_append (box, label);
  return GTK_LABEL (label);
}

static TsSidebarRow *
add_row (TsSplitPanel *self, GtkBox *box, TsDataOption option, const char *title, gpointer control)
{
  const TsDataOptionSpec *spec = ts_data_option_get_spec (option);
  TsSidebarRow *row;

  gtk_widget_set_name (control, spec->name);
  gtk_widget_set_size_request (control, 140, -1);
  row = ts_sidebar_row_new (title, _ (spec->help), control);
  g_signal_connect_swapped (row, "reset", G_CALLBACK (on_reset), self);
  gtk_box_append (box, GTK_WIDGET (row));
  return row;
}

static void
ts_split_panel_init (TsSplitPanel *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 10));
  GtkBox *texts = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 3));

  gtk_widget_add_css_class (GTK_WIDGET (box), "rows");
  self->reason = add_label (texts, NULL);
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    self->parts[part] = add_label (texts, "caption");
  gtk_box_append (box, GTK_WIDGET (texts));

  self->kind =
      ts_option_row_new (TS_DATA_OPTION_SPLIT, _ ("Split"), _ ("How rows are held out"), kinds);
  g_signal_connect_swapped (self->kind, "changed", G_CALLBACK (on_kind_changed), self);
  gtk_box_append (box, GTK_WIDGET (self->kind));
  self->column = ts_drop_down_new ();
  g_signal_connect_swapped (self->column, "notify::selected", G_CALLBACK (on_column_selected),
                            self);
  self->column_row = add_row (self, box, TS_DATA_OPTION_SPLIT_BY, _ ("Split By"), self->column);

  for (int i = 0; i < TS_N_HELD_OUT; i++)
    {
      GtkWidget *button = gtk_button_new ();

      self->files[i] = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                     "max-width-chars", 12, NULL);
      gtk_button_set_child (GTK_BUTTON (button), GTK_WIDGET (self->files[i]));
      gtk_widget_add_css_class (button, "text-button");
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_file), self);
      self->file_rows[i] = add_row (self, box, TS_DATA_OPTION_VALIDATION_DATA + i,
                                    i == 0 ? _ ("Validation File") : _ ("Test File"), button);
    }
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
