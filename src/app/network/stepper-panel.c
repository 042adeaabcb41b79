#include "app/network/stepper-panel.h"

#include "analysis/stepper/stepper.h"
#include "app/network/step-view.h"
#include "app/preferences.h"
#include "app/widgets/dialogs.h"

#include <glib/gi18n.h>

/* Nobody reads numbers that change faster than this, and setting them is slow. */
#define LIVE_INTERVAL_MS 400

struct _TsStepperPanel
{
  TsPanel parent_instance;

  GtkAdjustment *row;
  GtkAdjustment *unit;
  GtkWidget *unit_box;
  GtkLabel *part;
  GtkLabel *title;
  GtkLabel *progress;
  GtkLabel *problem;
  GtkScrolledWindow *scroller;
  TsStepView *view;

  GAction *notation;
  GAction *preferred; /* the notation last chosen, for a recipe that is from neither book */
  int recipe;
  TsWorker *step_worker;
  TsWorker *copy_worker;
  TsWorker *apply_worker;
  guint live_timeout;
  int position;
};

G_DEFINE_FINAL_TYPE (TsStepperPanel, ts_stepper_panel, TS_TYPE_PANEL)

/* Holds references to the stepper's model and dataset. */
typedef struct
{
  TsStepper stepper;
  int position;
  int n_steps;
  TsFormulaFormat format;
} Request;

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->stepper.model);
  ts_dataset_unref (request->stepper.dataset);
  g_free (request);
}

static gboolean
read_document (TsDocument *document, TsStepper *stepper, GError **error)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (document);

  if (snapshot == NULL || snapshot->dataset == NULL || ts_document_get_model (document) == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("Open some data to step through one of its rows."));
      return FALSE;
    }

  stepper->model = ts_document_get_model (document);
  stepper->dataset = snapshot->dataset;
  stepper->n_training_rows = snapshot->dataset->parts[TS_PART_TRAIN].n;
  stepper->checked = snapshot->checked;
  stepper->check = snapshot->check;
  return TRUE;
}

static Request *
create_request (TsStepperPanel *self, GError **error)
{
  g_autoptr (GVariant) notation = g_action_get_state (self->notation);
  Request request = { .stepper.unit = (int) gtk_adjustment_get_value (self->unit) - 1 };
  TsStepper *stepper = &request.stepper;

  if (!read_document (ts_panel_get_document (self), stepper, error)
      || !ts_stepper_choose_row (stepper, (gint64) gtk_adjustment_get_value (self->row), error))
    return NULL;

  ts_notation_parse (g_variant_get_string (notation, NULL), &stepper->notation);
  request.position = MIN (self->position, ts_stepper_count_steps (&stepper->model->network) - 1);
  stepper->model = ts_model_derive (
      stepper->model, ts_document_get_settings (ts_panel_get_document (TS_PANEL (self))), NULL);
  ts_dataset_ref (stepper->dataset);
  return g_memdup2 (&request, sizeof request);
}

static gpointer
compute_step (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_stepper_work_out (&request->stepper, request->position);
}

static void
deliver_step (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  TsStepperPanel *self = owner;
  g_autoptr (TsStep) step = result;

  gtk_label_set_text (self->title, step->title);
  ts_step_view_show (self->view, step);
  gtk_widget_set_visible (self->unit_box, step->n_units > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->part), step->n_units == 0);
  if (step->n_units > 0)
    g_object_set (self->unit, "upper", (double) step->n_units, "value",
                  MIN (gtk_adjustment_get_value (self->unit), step->n_units), NULL);
}

static const TsWorkerClass step_worker = {
  .compute = compute_step,
  .deliver = deliver_step,
  .free_request = free_request,
  .free_result = (GDestroyNotify) ts_step_free,
};

static void
share_focus (TsStepperPanel *self, const Request *request)
{
  TsFocus focus = { 0 };

  if (request != NULL)
    {
      TsPassage passage = ts_stepper_get_passage (&request->stepper, request->position);

      focus = (TsFocus){ TRUE, passage.row, passage.layer, passage.backward, passage.zhou };
    }
  ts_document_set_focus (ts_panel_get_document (self), &focus);
}

static void
show_position (TsStepperPanel *self, const Request *request)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int n_steps = request != NULL ? ts_stepper_count_steps (&request->stepper.model->network) : 0;
  g_autofree char *progress = NULL;

  if (request != NULL)
    {
      TsPart part = ts_dataset_get_part (request->stepper.dataset, request->stepper.row);

      self->position = request->position;
      progress = g_strdup_printf (_ ("Step %d of %d"), self->position + 1, n_steps);
      gtk_label_set_text (self->part, ts_part_get_label (part));
    }
  gtk_label_set_text (self->progress, progress != NULL ? progress : "");
  gtk_widget_action_set_enabled (widget, "stepper.back", n_steps > 0 && self->position > 0);
  gtk_widget_action_set_enabled (widget, "stepper.next", self->position + 1 < n_steps);
  gtk_widget_action_set_enabled (widget, "stepper.copy", n_steps > 0);
  gtk_widget_action_set_enabled (widget, "stepper.apply",
                                 request != NULL
                                     && ts_stepper_goes_back (&request->stepper.model->network)
                                     && !ts_document_is_playing (ts_panel_get_document (self)));
}

static void
refresh (TsStepperPanel *self)
{
  g_autoptr (GError) error = NULL;
  Request *request;

  g_clear_handle_id (&self->live_timeout, g_source_remove);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || ts_panel_get_document (self) == NULL)
    return;

  request = create_request (self, &error);
  show_position (self, request);
  share_focus (self, request);
  gtk_widget_set_visible (GTK_WIDGET (self->scroller), request != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), request == NULL);
  if (request != NULL)
    ts_worker_submit (self->step_worker, request);
  else
    {
      ts_worker_cancel (self->step_worker);
      gtk_label_set_text (self->problem, error->message);
      gtk_label_set_text (self->part, "");
    }
}

static gboolean
on_live_timeout (gpointer data)
{
  TS_STEPPER_PANEL (data)->live_timeout = 0;
  refresh (data);
  return G_SOURCE_REMOVE;
}

static void
follow_model (TsStepperPanel *self)
{
  if (!ts_document_is_playing (ts_panel_get_document (self)))
    refresh (self);
  else if (self->live_timeout == 0)
    self->live_timeout = g_timeout_add (LIVE_INTERVAL_MS, on_live_timeout, self);
}

static void
follow_dataset (TsStepperPanel *self)
{
  TsDataset *dataset = ts_document_get_dataset (ts_panel_get_document (self));
  double n_rows = dataset != NULL ? (double) ts_table_count_rows (dataset->table) : 1;

  gtk_adjustment_set_upper (self->row, n_rows);
  if (gtk_adjustment_get_value (self->row) > n_rows)
    gtk_adjustment_set_value (self->row, 1);
  refresh (self);
}

static void
follow_recipe (TsStepperPanel *self)
{
  const TsSettings *settings = ts_document_get_settings (ts_panel_get_document (self));
  TsRecipe recipe = settings != NULL ? settings->recipe : TS_RECIPE_AUTO;
  const char *name = ts_notation_name_for_recipe (recipe);
  g_autoptr (GVariant) preferred = g_action_get_state (self->preferred);

  if ((int) recipe != self->recipe)
    g_simple_action_set_state (G_SIMPLE_ACTION (self->notation),
                               name != NULL ? g_variant_new_string (name) : preferred);
  self->recipe = recipe;
  refresh (self);
}

static void
choose_notation (GSimpleAction *action, GVariant *name, TsStepperPanel *self)
{
  g_simple_action_set_state (action, name);
  g_action_change_state (self->preferred, name);
}

static gpointer
compute_weights (gpointer request, TsJob *job, GError **error)
{
  TsModel *model = ts_stepper_apply (&((Request *) request)->stepper);

  if (model == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("The new weights are too large. Lower the learning rate."));
  return model;
}

/* A step worked out for weights that are no longer on show is dropped. */
static void
deliver_weights (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  const Request *request = data;
  g_autoptr (TsModel) model = result;
  TsDocument *document = ts_panel_get_document (owner);

  if (model == NULL)
    ts_dialogs_toast (owner, error->message);
  else if (ts_document_is_at_rest (document) && ts_document_get_model (document) != NULL
           && ts_document_get_model (document)->weights == request->stepper.model->weights)
    {
      ts_document_begin_run (document, ts_document_get_settings (document), model);
      ts_dialogs_toast (owner, _ ("The network now has the new weights"));
    }
}

static const TsWorkerClass apply_worker = {
  .compute = compute_weights,
  .deliver = deliver_weights,
  .free_request = free_request,
  .free_result = (GDestroyNotify) ts_model_unref,
};

static void
apply (GtkWidget *widget, const char *action, GVariant *parameter)
{
  Request *request = create_request (TS_STEPPER_PANEL (widget), NULL);

  if (request != NULL)
    ts_worker_submit (TS_STEPPER_PANEL (widget)->apply_worker, request);
}

static void
move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsStepperPanel *self = TS_STEPPER_PANEL (widget);

  self->position += g_str_equal (action, "stepper.next") ? 1 : -1;
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  refresh (self);
}

void
ts_stepper_panel_rewind (TsStepperPanel *self)
{
  self->position = 0;
  refresh (self);
}

static gpointer
compute_copy (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_stepper_write (&request->stepper, request->position, request->n_steps, request->format);
}

static void
deliver_copy (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  g_autofree char *text = result;

  gdk_clipboard_set_text (gtk_widget_get_clipboard (owner), text);
  ts_dialogs_toast (owner, _ ("Copied"));
}

static const TsWorkerClass copy_worker = {
  .compute = compute_copy,
  .deliver = deliver_copy,
  .free_request = free_request,
  .free_result = g_free,
};

/* The parameter is "step" or "all", then "-text" or "-latex". */
static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsStepperPanel *self = TS_STEPPER_PANEL (widget);
  const char *what = g_variant_get_string (parameter, NULL);
  Request *request = create_request (self, NULL);
  gboolean all = g_str_has_prefix (what, "all");

  if (request == NULL)
    return;

  request->format = g_str_has_suffix (what, "latex") ? TS_FORMULA_LATEX : TS_FORMULA_TEXT;
  request->n_steps = all ? ts_stepper_count_steps (&request->stepper.model->network) : 1;
  request->position = all ? 0 : request->position;
  ts_worker_submit (self->copy_worker, request);
}

static void
ts_stepper_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ts_stepper_panel_parent_class)->map (widget);
  refresh (TS_STEPPER_PANEL (widget));
}

static void
ts_stepper_panel_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ts_stepper_panel_parent_class)->unmap (widget);
  if (ts_panel_get_document (widget) != NULL)
    share_focus (TS_STEPPER_PANEL (widget), NULL);
}

static void
ts_stepper_panel_dispose (GObject *object)
{
  TsStepperPanel *self = TS_STEPPER_PANEL (object);

  g_clear_handle_id (&self->live_timeout, g_source_remove);
  g_clear_object (&self->notation);
  g_clear_object (&self->preferred);
  G_OBJECT_CLASS (ts_stepper_panel_parent_class)->dispose (object);
}

static void
ts_stepper_panel_class_init (TsStepperPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_stepper_panel_dispose;
  widget_class->map = ts_stepper_panel_map;
  widget_class->unmap = ts_stepper_panel_unmap;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (follow_dataset));
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (follow_model));
  ts_panel_class_follow (klass, "notify::playing", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::settings", G_CALLBACK (follow_recipe));
  gtk_widget_class_install_action (widget_class, "stepper.apply", NULL, apply);
  gtk_widget_class_install_action (widget_class, "stepper.back", NULL, move);
  gtk_widget_class_install_action (widget_class, "stepper.next", NULL, move);
  gtk_widget_class_install_action (widget_class, "stepper.copy", "s", copy);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "stepper.copy",
                                       "s", "step-text");

  g_type_ensure (TS_TYPE_STEP_VIEW);
  ts_widget_class_set_template (widget_class, "stepper-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, row);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, unit);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, unit_box);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, part);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, title);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, problem);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, TsStepperPanel, view);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
ts_stepper_panel_init (TsStepperPanel *self)
{
  g_autoptr (GSimpleActionGroup) choices = g_simple_action_group_new ();

  self->step_worker = ts_panel_add_worker (self, &step_worker);
  self->copy_worker = ts_panel_add_worker (self, &copy_worker);
  self->apply_worker = ts_panel_add_worker (self, &apply_worker);
  self->preferred = ts_preferences_create_action ("notation");
  self->recipe = -1;
  self->notation = G_ACTION (g_simple_action_new_stateful ("notation", G_VARIANT_TYPE_STRING,
                                                           g_variant_new_string ("ng")));
  g_signal_connect_object (self->notation, "change-state", G_CALLBACK (choose_notation), self, 0);
  g_signal_connect_object (self->notation, "notify::state", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (choices), self->notation);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "choices", G_ACTION_GROUP (choices));
  gtk_widget_init_template (GTK_WIDGET (self));
}
