#include "app/data/column-panel.h"

#include "app/data/option-row.h"
#include "app/sidebar/drop-down.h"
#include "app/widgets/plot-view.h"
#include "dataset/column-choices.h"
#include "dataset/encoding/explain.h"
#include "plot/histogram.h"
#include "table/spread.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIGITS 5

static const TsChoice tasks[] = {
  { NULL, N_ ("Automatic") },
  { "classify", N_ ("Classification") },
  { "regress", N_ ("Regression") },
  { NULL },
};

/* What takes a pass over a column, and so comes a moment after its other facts. */
typedef struct
{
  TsData *data;
  int column;
  double median, deviation;
} Spread;

struct _TsColumnPanel
{
  TsPanel parent_instance;

  AdwBin *chooser_holder, *task_holder;
  TsPlotView *histogram;
  GtkLabel *facts, *role_reason, *type_reason, *task_reason, *encoding_reason;
  GtkToggleButton *input, *target, *ignored, *numeric, *categorical, *date;
  GtkCheckButton *literal;
  GtkWidget *add_target, *reset_type;

  GtkDropDown *chooser;
  TsOptionRow *task;
  TsTableGrid *grid;
  TsWorker *worker;
  TsTable *listed; /* whose columns the chooser offers */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (TsColumnPanel, ts_column_panel, TS_TYPE_PANEL)

static TsTableView *
get_view (TsColumnPanel *self)
{
  return self->grid != NULL ? ts_table_grid_get_view (self->grid) : NULL;
}

static void
draw_histogram (cairo_t *cr, double width, double height, const TsPalette *palette, gpointer data)
{
  TsTableView *view = get_view (data);

  if (view != NULL)
    ts_histogram_draw (cr, width, height, palette,
                       ts_histograms_get (view->histograms, view->column));
}

static void
list_columns (TsColumnPanel *self, const TsData *data)
{
  g_autofree const char **names = g_new0 (const char *, data->n_columns + 1);

  for (int i = 0; i < data->n_columns; i++)
    names[i] = ts_column_get_title (&data->columns[i]);
  ts_drop_down_set_names (self->chooser, names);
  ts_set_counted (&self->listed, data->table, ts_table);
}

static gboolean
has_spread (const TsColumn *column)
{
  return column->type == TS_COLUMN_NUMERIC && column->has_numbers;
}

static void
show_facts (TsColumnPanel *self, const Spread *spread)
{
  const TsColumn *column = &spread->data->columns[spread->column];
  gsize known = spread->data->kept.n - column->missing;
  g_autofree char *mean = ts_reading_format (&column->reading, column->mean, DIGITS);
  g_autofree char *median = ts_reading_format (&column->reading, spread->median, DIGITS);
  g_autofree char *deviation = ts_reading_format (&column->reading, spread->deviation, DIGITS);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, ngettext ("%'zu value, %'zu missing", "%'zu values, %'zu missing", known),
                   known, column->missing);
  if (has_spread (column))
    g_string_append_printf (g_string_append_c (text, '\n'),
                            _ ("Mean %s, median %s\nStandard deviation %s"), mean, median,
                            deviation);
  gtk_label_set_label (self->facts, text->str);
}

static gpointer
measure_spread (gpointer data, TsJob *job, GError **error)
{
  Spread *spread = data;

  spread->median = ts_table_find_median (spread->data->table, spread->column, spread->data->kept);
  spread->deviation =
      ts_table_find_deviation (spread->data->table, spread->column, spread->data->kept);
  return NULL;
}

static void
deliver_spread (gpointer owner, gpointer spread, gpointer result, const GError *error)
{
  show_facts (owner, spread);
}

static void
free_spread (gpointer spread)
{
  ts_data_unref (((Spread *) spread)->data);
  g_free (spread);
}

static const TsWorkerClass worker_class = { measure_spread, deliver_spread, free_spread };

static void
show_values (TsColumnPanel *self, TsTableView *view)
{
  const TsHistogram *histogram = ts_histograms_get (view->histograms, view->column);
  g_autofree char *summary = ts_histogram_summarise (histogram);
  Spread spread = { view->data, view->column, NAN, NAN };

  ts_plot_view_set_summary (self->histogram, summary);
  ts_plot_view_invalidate (self->histogram);
  show_facts (self, &spread);
  ts_worker_cancel (self->worker);
  if (has_spread (&view->data->columns[view->column]))
    {
      ts_data_ref (spread.data);
      ts_worker_submit (self->worker, g_memdup2 (&spread, sizeof spread));
    }
}

static void
show_role (TsColumnPanel *self, const TsData *data, const TsColumn *column)
{
  gboolean is_empty = column->missing == data->kept.n;
  gboolean is_target = column->role == TS_ROLE_TARGET;

  gtk_toggle_button_set_active (self->input, column->role == TS_ROLE_INPUT);
  gtk_toggle_button_set_active (self->target, is_target);
  gtk_toggle_button_set_active (self->ignored, column->role == TS_ROLE_IGNORED);
  gtk_widget_set_sensitive (GTK_WIDGET (self->input),
                            !is_empty && !(is_target && data->n_targets == 1));
  gtk_widget_set_sensitive (GTK_WIDGET (self->target), !is_empty);
  gtk_label_set_label (self->role_reason, column->role_reason);
  gtk_widget_set_visible (self->add_target,
                          !is_target && column->type == TS_COLUMN_NUMERIC
                              && data->columns[data->targets[0]].type == TS_COLUMN_NUMERIC);
  gtk_widget_set_visible (GTK_WIDGET (self->task_holder), is_target && column->has_numbers);
  gtk_widget_set_visible (GTK_WIDGET (self->task_reason), is_target && column->has_numbers);
  gtk_label_set_label (self->task_reason, data->task_reason);
  ts_option_row_show (self->task, data->options.values[TS_DATA_OPTION_TASK],
                      data->task == TS_TASK_REGRESS ? "regress" : "classify");
}

static void
show_type (TsColumnPanel *self, const TsData *data, int index)
{
  const TsColumn *column = &data->columns[index];

  gtk_toggle_button_set_active (self->numeric, column->type == TS_COLUMN_NUMERIC);
  gtk_toggle_button_set_active (self->categorical, column->type == TS_COLUMN_CATEGORICAL);
  gtk_toggle_button_set_active (self->date, column->type == TS_COLUMN_DATE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->numeric),
                            column->has_numbers || column->is_interpreted);
  gtk_widget_set_sensitive (GTK_WIDGET (self->date),
                            column->role != TS_ROLE_TARGET && column->missing < data->kept.n
                                && (column->type != TS_COLUMN_NUMERIC || column->is_whole));
  gtk_check_button_set_active (self->literal, ts_column_is_literal (data, index));
  gtk_widget_set_visible (GTK_WIDGET (self->literal),
                          column->is_interpreted || ts_column_is_literal (data, index));
  gtk_widget_set_sensitive (GTK_WIDGET (self->categorical), column->missing < data->kept.n);
  gtk_widget_set_visible (self->reset_type, ts_column_has_chosen_type (data, index));
  gtk_label_set_label (self->type_reason, column->type_reason);
}

/* Each sentence is followed by the name of the setting that overrules it. */
static void
show_encoding (TsColumnPanel *self, const TsData *data, int column)
{
  TsDocument *document = ts_panel_get_document (TS_PANEL (self));
  const TsDataset *dataset = document != NULL ? ts_document_get_dataset (document) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (TsWarnings) notes = NULL;

  if (dataset != NULL && dataset->data == data)
    notes = ts_dataset_explain_encoding (dataset, column);
  for (guint i = 0; i < ts_warnings_count (notes); i++)
    {
      g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", notes->items[i].text);
      for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
        if (g_strcmp0 (ts_setting_get_spec (setting)->name, notes->items[i].remedy.option) == 0)
          g_string_append_printf (g_string_append_c (text, '\n'),
                                  _ ("The setting “%s” decides this."),
                                  _ (ts_setting_get_spec (setting)->label));
    }
  gtk_label_set_label (self->encoding_reason, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->encoding_reason), text->len > 0);
}

/* The grid has other data. */
static void
follow_grid (TsColumnPanel *self)
{
  TsTableView *view = get_view (self);

  if (view == NULL)
    {
      g_clear_pointer (&self->listed, ts_table_unref);
      return;
    }
  self->updating = TRUE;
  if (self->listed != view->data->table)
    list_columns (self, view->data);
  gtk_drop_down_set_selected (self->chooser, view->column);
  show_values (self, view);
  show_role (self, view->data, &view->data->columns[view->column]);
  show_type (self, view->data, view->column);
  show_encoding (self, view->data, view->column);
  self->updating = FALSE;
}

static void
on_column_selected (TsColumnPanel *self)
{
  guint position = gtk_drop_down_get_selected (self->chooser);

  if (!self->updating && get_view (self) != NULL && position != GTK_INVALID_LIST_POSITION)
    ts_table_grid_choose_column (self->grid, position);
}

/* The controls go on showing the data, which may yet refuse the change. */
static void
submit (TsColumnPanel *self, const TsDataOptions *options)
{
  ts_document_set_data_options (ts_panel_get_document (self), options);
  follow_grid (self);
}

static void
on_role_clicked (TsColumnPanel *self, GtkToggleButton *button)
{
  TsColumnRole role = button == self->input    ? TS_ROLE_INPUT
                      : button == self->target ? TS_ROLE_TARGET
                                               : TS_ROLE_IGNORED;
  const TsTableView *view = get_view (self);
  g_auto (TsDataOptions) options = { 0 };

  if (role == view->data->columns[view->column].role)
    return;
  ts_column_choose_role (view->data, view->column, role, &options);
  submit (self, &options);
}

static void
on_type_clicked (TsColumnPanel *self, GtkToggleButton *button)
{
  TsColumnType type = button == self->numeric       ? TS_COLUMN_NUMERIC
                      : button == self->categorical ? TS_COLUMN_CATEGORICAL
                      : button == self->date        ? TS_COLUMN_DATE
                                                    : TS_COLUMN_TEXT;
  const TsTableView *view = get_view (self);
  g_auto (TsDataOptions) options = { 0 };

  if (type == view->data->columns[view->column].type)
    return;
  ts_column_choose_type (view->data, view->column, type, &options);
  submit (self, &options);
}

static void
on_literal_toggled (TsColumnPanel *self)
{
  const TsTableView *view = get_view (self);
  g_auto (TsDataOptions) options = { 0 };

  if (self->updating)
    return;
  ts_column_choose_literal (view->data, view->column, gtk_check_button_get_active (self->literal),
                            &options);
  submit (self, &options);
}

static void
on_add_target_clicked (TsColumnPanel *self)
{
  g_auto (TsDataOptions) options = { 0 };

  ts_column_add_target (get_view (self)->data, get_view (self)->column, &options);
  submit (self, &options);
}

static void
on_task_changed (TsColumnPanel *self)
{
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &get_view (self)->data->options);
  ts_option_row_apply (self->task, &options);
  submit (self, &options);
}

void
ts_column_panel_set_grid (TsColumnPanel *self, TsTableGrid *grid)
{
  g_set_weak_pointer (&self->grid, grid);
  g_signal_connect_object (grid, "column-chosen", G_CALLBACK (follow_grid), self,
                           G_CONNECT_SWAPPED);
}

static void
ts_column_panel_attach (TsPanel *panel, TsDocument *document)
{
  follow_grid (TS_COLUMN_PANEL (panel));
}

static void
ts_column_panel_dispose (GObject *object)
{
  TsColumnPanel *self = TS_COLUMN_PANEL (object);

  g_clear_weak_pointer (&self->grid);
  g_clear_pointer (&self->listed, ts_table_unref);
  G_OBJECT_CLASS (ts_column_panel_parent_class)->dispose (object);
}

static void
ts_column_panel_class_init (TsColumnPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_column_panel_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_column_panel_attach;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (follow_grid));

  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "column-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, chooser_holder);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, task_holder);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, histogram);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, facts);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, role_reason);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, type_reason);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, encoding_reason);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, input);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, target);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, ignored);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, numeric);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, categorical);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, date);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, literal);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, task_reason);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, add_target);
  gtk_widget_class_bind_template_child (widget_class, TsColumnPanel, reset_type);
  gtk_widget_class_bind_template_callback (widget_class, on_role_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_type_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_literal_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_add_target_clicked);
}

static void
ts_column_panel_init (TsColumnPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
  ts_plot_view_set_plot (self->histogram, draw_histogram, self);

  self->chooser = ts_drop_down_new ();
  gtk_widget_set_name (GTK_WIDGET (self->chooser), "column-chooser");
  ts_widget_set_spoken_name (self->chooser, _ ("Column"));
  g_signal_connect_swapped (self->chooser, "notify::selected", G_CALLBACK (on_column_selected),
                            self);
  adw_bin_set_child (self->chooser_holder, GTK_WIDGET (self->chooser));

  self->task = ts_option_row_new (TS_DATA_OPTION_TASK, _ ("Task"),
                                  _ ("Whether to predict a class or a number"), tasks);
  g_signal_connect_swapped (self->task, "changed", G_CALLBACK (on_task_changed), self);
  adw_bin_set_child (self->task_holder, GTK_WIDGET (self->task));
}
