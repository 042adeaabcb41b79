#include "app/runs/sweep-panel.h"

#include "analysis/training/bias-variance.h"
#include "app/evaluate/cell-cursor.h"
#include "app/evaluate/plot-card.h"
#include "app/widgets/dialogs.h"
#include "plot/training/charts.h"

#include <glib/gi18n.h>

/* Shared by the panel and the thread that sweeps. */
typedef struct
{
  TsData *data;
  TsSettings settings;
  TsSetting over;
  char *values;
  TsSweep *sweep; /* atomic; NULL until it is prepared */
} Request;

struct _TsSweepPanel
{
  TsPanel parent_instance;

  GtkDropDown *over;
  GtkEditable *values;
  GtkWidget *start_button;
  GtkWidget *cancel_button;
  TsPlotCard *card;
  GtkLabel *verdict;

  TsSetting offered[TS_N_SETTINGS]; /* in the order of the drop-down */
  int n_offered;
  TsWorker *worker;
  Request *running;
  TsSweep *sweep;
  TsChart *chart;
};

G_DEFINE_FINAL_TYPE (TsSweepPanel, ts_sweep_panel, TS_TYPE_PANEL)

static void
clear_request (gpointer data)
{
  Request *request = data;

  ts_data_unref (request->data);
  g_free (request->values);
  g_clear_pointer (&request->sweep, ts_sweep_unref);
}

static void
release_request (gpointer request)
{
  g_atomic_rc_box_release_full (request, clear_request);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  TsSweep *sweep =
      ts_sweep_new (request->data, &request->settings, request->over, request->values, job, error);

  g_atomic_pointer_set (&request->sweep, sweep);
  return sweep != NULL && ts_sweep_run (sweep, job, error) ? ts_sweep_ref (sweep) : NULL;
}

/* @sweep and @verdict may be NULL. */
static void
show (TsSweepPanel *self, TsSweep *sweep, const char *verdict)
{
  ts_set_counted (&self->sweep, sweep, ts_sweep);
  ts_chart_free (self->chart);
  self->chart = sweep != NULL ? ts_chart_new_sweep (sweep) : NULL;
  g_object_set (self->card, "title", sweep != NULL ? ts_sweep_get_title (sweep->over) : _ ("Sweep"),
                NULL);
  ts_plot_card_show (self->card, sweep != NULL ? ts_chart_draw : NULL, self->chart,
                     g_strdup (verdict));
  ts_widget_show_text (self->verdict, verdict);
}

static void
collect_progress (TsSweepPanel *self)
{
  if (self->running != NULL)
    show (self, g_atomic_pointer_get (&self->running->sweep), NULL);
}

static void
show_whether_running (TsSweepPanel *self)
{
  gboolean had_focus =
      gtk_widget_has_focus (self->start_button) || gtk_widget_has_focus (self->cancel_button);

  gtk_widget_set_visible (self->cancel_button, self->running != NULL);
  gtk_widget_set_visible (self->start_button, self->running == NULL);
  if (had_focus)
    gtk_widget_grab_focus (self->running != NULL ? self->cancel_button : self->start_button);
  ts_job_bar_set_job (ts_plot_card_get_job_bar (self->card), ts_worker_get_job (self->worker));
}

static void
stop (TsSweepPanel *self)
{
  ts_worker_cancel (self->worker);
  g_clear_pointer (&self->running, release_request);
  show_whether_running (self);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  g_autoptr (TsSweep) sweep = result;
  g_autofree char *verdict = sweep != NULL ? ts_sweep_explain (sweep) : g_strdup (error->message);

  stop (owner);
  show (owner, sweep, verdict);
  if (sweep != NULL)
    g_signal_emit_by_name (owner, "swept", sweep);
}

static const TsWorkerClass worker_class = { compute, deliver, release_request,
                                            (GDestroyNotify) ts_sweep_unref };

static void
start (TsSweepPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);

  if (ts_document_get_data (document) == NULL)
    return;

  stop (self);
  self->running = g_atomic_rc_box_new0 (Request);
  self->running->data = ts_data_ref (ts_document_get_data (document));
  self->running->settings = *ts_document_get_settings (document);
  self->running->over = self->offered[gtk_drop_down_get_selected (self->over)];
  self->running->values = g_strdup (gtk_editable_get_text (self->values));
  ts_worker_submit (self->worker, g_atomic_rc_box_acquire (self->running));
  show_whether_running (self);
}

/* Values that suited one setting seldom suit the next. */
static void
clear_values (TsSweepPanel *self)
{
  gtk_editable_set_text (self->values, "");
}

void
ts_sweep_panel_start (TsSweepPanel *self, const char *over)
{
  GtkWidget *stack = gtk_widget_get_parent (GTK_WIDGET (self));
  TsSetting setting;

  if (GTK_IS_STACK (stack))
    gtk_stack_set_visible_child (GTK_STACK (stack), GTK_WIDGET (self));
  for (int i = 0; i < self->n_offered && ts_sweep_parse_setting (over, &setting, NULL); i++)
    if (self->offered[i] == setting)
      {
        gtk_drop_down_set_selected (self->over, i);
        clear_values (self);
        start (self);
      }
}

static void
sweep_over (GtkWidget *widget, const char *action, GVariant *over)
{
  ts_sweep_panel_start (TS_SWEEP_PANEL (widget), g_variant_get_string (over, NULL));
}

static void
forget (TsSweepPanel *self)
{
  stop (self);
  show (self, NULL, NULL);
}

static TsCellGrid
lay_out_points (gpointer owner)
{
  TsSweepPanel *self = owner;
  TsPlotView *view = ts_plot_card_get_view (self->card);

  if (self->chart == NULL)
    return (TsCellGrid){ 0 };
  return (TsCellGrid){ ts_chart_lay_out (self->chart, ts_plot_view_get_palette (view),
                                         gtk_widget_get_width (GTK_WIDGET (view)),
                                         gtk_widget_get_height (GTK_WIDGET (view)))
                           .area,
                       self->sweep->n_points, 1 };
}

static char *
describe_point (gpointer owner, int column, int row)
{
  TsSweepPanel *self = owner;
  g_autofree char *name =
      ts_settings_describe (&self->sweep->points[column].settings, self->sweep->over);

  return ts_chart_read (self->chart, name, column);
}

/* A point trains from drawn weights, and a setting such as λ would not begin a new run by itself.
 */
static void
train_point (gpointer owner, int column, int row)
{
  TsSweepPanel *self = owner;
  TsDocument *document = ts_panel_get_document (self);
  TsSettings settings = self->sweep->points[column].settings;
  g_autofree char *name = ts_settings_describe (&settings, self->sweep->over);
  g_autofree char *message = g_strdup_printf (_ ("Training with %s"), name);

  if (ts_document_get_data (document) != self->sweep->data)
    return;

  ts_document_begin_swept_run (document, &settings, self->sweep->over);
  ts_document_set_playing (document, TRUE);
  ts_dialogs_toast (GTK_WIDGET (self), message);
}

static void
ts_sweep_panel_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::data", G_CALLBACK (forget), panel, G_CONNECT_SWAPPED);
}

static void
ts_sweep_panel_finalize (GObject *object)
{
  TsSweepPanel *self = TS_SWEEP_PANEL (object);

  g_clear_pointer (&self->running, release_request);
  g_clear_pointer (&self->sweep, ts_sweep_unref);
  ts_chart_free (self->chart);
  G_OBJECT_CLASS (ts_sweep_panel_parent_class)->finalize (object);
}

static void
ts_sweep_panel_class_init (TsSweepPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_sweep_panel_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_sweep_panel_attach;
  g_signal_new ("swept", TS_TYPE_SWEEP_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "sweep.over", "s", sweep_over);

  g_type_ensure (TS_TYPE_PLOT_CARD);
  ts_widget_class_set_template (widget_class, "sweep-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsSweepPanel, over);
  gtk_widget_class_bind_template_child (widget_class, TsSweepPanel, values);
  gtk_widget_class_bind_template_child (widget_class, TsSweepPanel, start_button);
  gtk_widget_class_bind_template_child (widget_class, TsSweepPanel, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, TsSweepPanel, card);
  gtk_widget_class_bind_template_child (widget_class, TsSweepPanel, verdict);
}

static void
offer (TsSweepPanel *self, GtkStringList *labels, TsSetting setting)
{
  for (int i = 0; i < self->n_offered; i++)
    if (self->offered[i] == setting)
      return;

  self->offered[self->n_offered++] = setting;
  gtk_string_list_append (labels, setting == TS_SETTING_HIDDEN
                                      ? _ ("Hidden Units")
                                      : _ (ts_setting_get_spec (setting)->label));
}

static void
ts_sweep_panel_init (TsSweepPanel *self)
{
  static const TsCellCursorClass cursor = { lay_out_points, describe_point, train_point };
  static const TsSetting first[] = { TS_SETTING_TRAINING_ROWS, TS_SETTING_LAMBDA, TS_SETTING_DEGREE,
                                     TS_SETTING_HIDDEN };
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (first); i++)
    offer (self, labels, first[i]);
  for (TsSetting setting = 0; setting < TS_SETTING_CANDIDATE; setting++)
    offer (self, labels, setting);
  gtk_drop_down_set_model (self->over, G_LIST_MODEL (labels));

  self->worker = ts_panel_add_worker (self, &worker_class);
  ts_cell_cursor_attach (ts_plot_card_get_view (self->card), &cursor, self);
  g_signal_connect_swapped (self->over, "notify::selected", G_CALLBACK (clear_values), self);
  g_signal_connect_swapped (self->values, "activate", G_CALLBACK (start), self);
  g_signal_connect_swapped (self->start_button, "clicked", G_CALLBACK (start), self);
  g_signal_connect_swapped (self->cancel_button, "clicked", G_CALLBACK (stop), self);
  g_signal_connect_swapped (ts_plot_card_get_job_bar (self->card), "poll",
                            G_CALLBACK (collect_progress), self);
}
