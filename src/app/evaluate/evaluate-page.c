#include "app/evaluate/evaluate-page.h"

#include "analysis/evaluate/report.h"
#include "app/evaluate/confusion-card.h"
#include "app/evaluate/errors-bar.h"
#include "app/evaluate/importance-card.h"
#include "app/evaluate/score-tile.h"
#include "app/evaluate/text-table.h"
#include "app/evaluate/threshold-bar.h"
#include "app/evaluate/verdict-card.h"
#include "app/evaluate/views-card.h"
#include "app/explain/effect-panel.h"
#include "app/train/train-hint.h"
#include "app/widgets/findings-list.h"
#include "base/text.h"
#include "model/calibrate.h"

/* Figures that changed every frame could not be read. */
#define REFRESH_MILLISECONDS 150

typedef struct
{
  TsModel *model;
  TsDataset *dataset;
  TsPart part;
  double share; /* of the intervals */
} Request;

struct _TsEvaluatePage
{
  TsPanel parent_instance;

  GtkStack *stack;
  GtkViewport *viewport;
  GtkBox *tile_box;
  GtkLabel *note;
  GtkWidget *warning_icon;
  TsThresholdBar *threshold_bar;
  TsErrorsBar *errors_bar;
  GtkGrid *grid;
  TsConfusionCard *confusion_card;
  TsViewsCard *fit_card;
  TsViewsCard *views_card;
  GtkWidget *table_card;
  GtkLabel *table_heading;
  TsTextTable *table;
  GtkLabel *glossary;
  TsImportanceCard *importance_card;
  TsEffectPanel *effect_panel;
  TsScoreTile *tiles[TS_N_PARTS];

  TsWorker *worker;
  guint rest_source;
  gboolean behind;
  TsDataset *dataset; /* that the part was chosen for */
  TsPart part;
  TsModel *submitted; /* the last one sent to be scored on that part */
  double submitted_share;
  TsEvaluation *evaluation; /* under the run's decision */
};

G_DEFINE_FINAL_TYPE (TsEvaluatePage, ts_evaluate_page, TS_TYPE_PANEL)

static void refresh (TsEvaluatePage *self);

static void
place_card (TsEvaluatePage *self, GtkWidget *card, int place, gboolean last)
{
  GtkLayoutManager *layout = gtk_widget_get_layout_manager (GTK_WIDGET (self->grid));

  g_object_set (gtk_layout_manager_get_layout_child (layout, card), "column", place % 2, "row",
                place / 2, "column-span", last && place % 2 == 0 ? 2 : 1, NULL);
}

/* The cards that suit the task, two to a row. A hidden one would keep its own row open. */
static void
arrange_cards (TsEvaluatePage *self, const TsEncoder *encoder)
{
  gboolean regress = encoder->task == TS_TASK_REGRESS;
  int place = 0;

  gtk_widget_set_visible (GTK_WIDGET (self->confusion_card), encoder->task == TS_TASK_CLASSIFY);
  gtk_widget_set_visible (GTK_WIDGET (self->fit_card), regress);
  gtk_widget_set_visible (self->table_card, !regress || encoder->n_targets > 1);

  for (GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->grid)); card != NULL;
       card = gtk_widget_get_next_sibling (card))
    place_card (self, card, gtk_widget_get_visible (card) ? place++ : 0,
                card == gtk_widget_get_last_child (GTK_WIDGET (self->grid)));
}

static void
show_scores (TsEvaluatePage *self, const TsEvaluation *evaluation)
{
  const char *part = ts_evaluation_describe_part (evaluation);
  g_autofree char *baseline = ts_report_describe_baseline (evaluation->baselines[evaluation->part],
                                                           evaluation->model->encoder);
  gboolean moved = ts_decision_moves_threshold (&evaluation->model->decision);
  g_autofree char *note = ts_text_join_sentences (part, baseline);
  const TsScore *score = evaluation->scores[evaluation->part];

  for (TsPart each = 0; each < TS_N_PARTS; each++)
    ts_score_tile_show (self->tiles[each], each, evaluation->scores[each],
                        evaluation->baselines[each], moved);
  gtk_label_set_text (self->note, note);
  gtk_widget_set_visible (self->warning_icon, evaluation->part == TS_PART_TRAIN);
  gtk_label_set_text (self->table_heading, ts_report_name_table (score));
  gtk_label_set_text (self->glossary, ts_report_explain_table (score));
  ts_text_table_set_rows (self->table,
                          ts_report_tabulate (score, evaluation->curves, evaluation->model->encoder,
                                              ts_display_amount));
}

static void
show_views (TsEvaluatePage *self)
{
  int target = ts_errors_bar_get_target (self->errors_bar);

  ts_views_card_show (self->fit_card, self->evaluation, target);
  ts_views_card_show (self->views_card, self->evaluation, target);
}

static const TsDecision *
get_decision (TsEvaluatePage *self)
{
  static const TsDecision none = { 0 };
  TsRunRecord *run = ts_document_get_run (ts_panel_get_document (self));

  return run != NULL ? &run->decision : &none;
}

/* Shows all that a threshold bears on. @scored may be NULL. */
static void
show_decided (TsEvaluatePage *self, TsEvaluation *scored)
{
  g_autoptr (TsEvaluation) old = self->evaluation;
  TsEvaluation *evaluation =
      scored != NULL ? ts_evaluation_decide (scored, get_decision (self)) : NULL;
  gboolean classifies = evaluation != NULL && evaluation->model->encoder->task == TS_TASK_CLASSIFY;

  self->evaluation = evaluation;
  ts_threshold_bar_show (self->threshold_bar, evaluation);
  ts_errors_bar_show (self->errors_bar, evaluation);
  ts_confusion_card_set_evaluation (self->confusion_card, classifies ? evaluation : NULL);
  show_views (self);
  if (evaluation != NULL)
    show_scores (self, evaluation);
}

static void
set_evaluation (TsEvaluatePage *self, TsEvaluation *evaluation)
{
  show_decided (self, evaluation);
  ts_importance_card_set_evaluation (self->importance_card, evaluation);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  g_autoptr (TsModel) calibrated = ts_model_ensure_calibration (request->model, request->dataset);
  g_autoptr (TsModel) model =
      ts_model_decide (calibrated, &(TsDecision){ .share = request->share });

  return ts_evaluation_new (model, request->dataset, request->part, job);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsEvaluatePage *self = owner;
  g_autoptr (TsEvaluation) evaluation = result;

  set_evaluation (self, evaluation);
  gtk_widget_set_sensitive (GTK_WIDGET (self->grid), TRUE);
  gtk_stack_set_visible_child_name (self->stack, "scores");
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  ts_dataset_unref (request->dataset);
  g_free (request);
}

static const TsWorkerClass worker_class = {
  compute, deliver, free_request, (GDestroyNotify) ts_evaluation_unref, .live = TRUE,
};

static void
abandon_scoring (TsEvaluatePage *self)
{
  ts_worker_cancel (self->worker);
  g_clear_pointer (&self->submitted, ts_model_unref);
  g_clear_handle_id (&self->rest_source, g_source_remove);
}

static void
change_dataset (TsEvaluatePage *self, TsDataset *dataset)
{
  abandon_scoring (self);
  set_evaluation (self, NULL);
  g_clear_pointer (&self->dataset, ts_dataset_unref);
  if (dataset == NULL)
    return;

  self->dataset = ts_dataset_ref (dataset);
  self->part = ts_evaluation_choose_part (dataset);
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->tiles[self->part]), TRUE);
  arrange_cards (self, dataset->encoder);
  gtk_stack_set_visible_child_name (self->stack, "busy");
}

static void
end_rest (gpointer data)
{
  TsEvaluatePage *self = data;

  /* While another part is slow to come, the old one's cards must not pass for it. */
  if (self->evaluation != NULL && self->evaluation->part != self->part)
    gtk_widget_set_sensitive (GTK_WIDGET (self->grid), FALSE);

  self->rest_source = 0;
  if (self->behind)
    refresh (data);
}

static void
submit (TsEvaluatePage *self, TsModel *model)
{
  Request request = { model, self->dataset, self->part, get_decision (self)->share };

  self->behind = self->rest_source != 0;
  if (self->behind || (model == self->submitted && request.share == self->submitted_share))
    return;

  ts_set_counted (&self->submitted, model, ts_model);
  self->submitted_share = request.share;
  ts_model_ref (request.model);
  ts_dataset_ref (request.dataset);
  ts_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
  self->rest_source = g_timeout_add_once (REFRESH_MILLISECONDS, end_rest, self);
}

static void
refresh (TsEvaluatePage *self)
{
  TsModel *model = ts_document_get_model (ts_panel_get_document (self));
  TsDataset *dataset = ts_document_get_dataset (ts_panel_get_document (self));

  if (model == NULL || (dataset != NULL && dataset->encoder != model->encoder))
    dataset = NULL;
  if (dataset != self->dataset)
    change_dataset (self, dataset);

  /* A new threshold needs no new scoring, so the page follows it within the frame. */
  if (self->evaluation != NULL && self->evaluation->profiles == NULL
      && !ts_decision_equal (get_decision (self), &self->evaluation->model->decision))
    show_decided (self, self->evaluation);

  if (dataset != NULL)
    submit (self, model);
  else
    gtk_stack_set_visible_child_name (self->stack, model != NULL ? "no-data" : "empty");
}

static void
on_tile_toggled (TsEvaluatePage *self)
{
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    if (part != self->part && gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->tiles[part])))
      {
        self->part = part;
        abandon_scoring (self);
        refresh (self);
      }
}

/* The effect may lie below the window's edge, where a click on a bar would seem to do nothing. */
static void
on_column_chosen (TsEvaluatePage *self, const char *name, gboolean by_user)
{
  graphene_rect_t card;

  ts_effect_panel_choose (self->effect_panel, name, by_user);
  if (by_user
      && gtk_widget_compute_bounds (GTK_WIDGET (self->effect_panel),
                                    gtk_viewport_get_child (self->viewport), &card))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->viewport)),
                               card.origin.y, card.origin.y + card.size.height);
}

static void
add_verdict (TsPanel *panel, TsDocument *document)
{
  GtkBox *box = GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (TS_EVALUATE_PAGE (panel)->tile_box)));

  gtk_box_prepend (box, ts_findings_list_new (document, FALSE));
  gtk_box_prepend (box, g_object_new (TS_TYPE_VERDICT_CARD, "document", document, NULL));
}

static void
ts_evaluate_page_dispose (GObject *object)
{
  TsEvaluatePage *self = TS_EVALUATE_PAGE (object);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  G_OBJECT_CLASS (ts_evaluate_page_parent_class)->dispose (object);
  g_clear_pointer (&self->evaluation, ts_evaluation_unref);
  g_clear_pointer (&self->submitted, ts_model_unref);
  g_clear_pointer (&self->dataset, ts_dataset_unref);
}

static void
ts_evaluate_page_class_init (TsEvaluatePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_evaluate_page_dispose;
  TS_PANEL_CLASS (klass)->attach = add_verdict;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::predictor", G_CALLBACK (refresh));

  g_type_ensure (TS_TYPE_CONFUSION_CARD);
  g_type_ensure (TS_TYPE_ERRORS_BAR);
  g_type_ensure (TS_TYPE_EFFECT_PANEL);
  g_type_ensure (TS_TYPE_IMPORTANCE_CARD);
  g_type_ensure (TS_TYPE_TEXT_TABLE);
  g_type_ensure (TS_TYPE_THRESHOLD_BAR);
  g_type_ensure (TS_TYPE_TRAIN_HINT);
  g_type_ensure (TS_TYPE_VIEWS_CARD);
  ts_widget_class_set_template (widget_class, "evaluate-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, stack);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, tile_box);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, note);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, warning_icon);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, threshold_bar);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, errors_bar);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, grid);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, confusion_card);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, fit_card);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, views_card);
  gtk_widget_class_bind_template_callback (widget_class, show_views);
  gtk_widget_class_bind_template_callback (widget_class, ts_threshold_bar_slide);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, table_card);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, table_heading);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, table);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, glossary);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, importance_card);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, effect_panel);
  gtk_widget_class_bind_template_child (widget_class, TsEvaluatePage, viewport);
  gtk_widget_class_bind_template_callback (widget_class, on_column_chosen);

  /* A spinner keeps the frame clock running even on a hidden page of a stack. */
  gtk_widget_class_bind_template_callback (widget_class, gtk_spinner_start);
  gtk_widget_class_bind_template_callback (widget_class, gtk_spinner_stop);
}

static void
ts_evaluate_page_init (TsEvaluatePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
  for (TsPart part = 0; part < TS_N_PARTS; part++)
    {
      self->tiles[part] = g_object_new (TS_TYPE_SCORE_TILE, "group", self->tiles[0], NULL);
      g_signal_connect_swapped (self->tiles[part], "toggled", G_CALLBACK (on_tile_toggled), self);
      gtk_box_prepend (self->tile_box, GTK_WIDGET (self->tiles[part]));
    }
}
