#include "app/predict/predict-page.h"

#include "app/predict/answer-card.h"
#include "app/predict/file-panel.h"
#include "app/predict/input-form.h"
#include "app/train/train-hint.h"

typedef struct
{
  TsModel *model;
  double *record;
  char *example;
} Request;

struct _TsPredictPage
{
  TsPanel parent_instance;

  GtkStack *stack;
  TsInputForm *form;
  TsAnswerCard *answer_card;

  TsWorker *worker;
};

G_DEFINE_FINAL_TYPE (TsPredictPage, ts_predict_page, TS_TYPE_PANEL)

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_answer_new (request->model, request->record);
}

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  g_autoptr (TsAnswer) answer = result;
  Request *request = data;

  ts_answer_card_show (TS_PREDICT_PAGE (owner)->answer_card, answer, request->example);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  g_free (request->record);
  g_free (request->example);
  g_free (request);
}

static const TsWorkerClass worker_class = {
  compute, deliver, free_request, (GDestroyNotify) ts_answer_free, .live = TRUE,
};

static void
refresh (TsPredictPage *self)
{
  TsDocument *document = ts_panel_get_document (self);
  TsModel *model = ts_document_get_model (document);
  Request *request;

  gtk_stack_set_visible_child_name (self->stack, model != NULL ? "model" : "empty");
  if (model == NULL)
    return;

  ts_input_form_set_inputs (self->form, model->encoder, ts_document_get_dataset (document));
  request = g_new (Request, 1);
  request->model = ts_model_ref (model);
  request->record =
      g_memdup2 (ts_input_form_get_record (self->form), model->encoder->n_inputs * sizeof (double));
  request->example = g_strdup (ts_input_form_get_example (self->form));
  ts_worker_submit (self->worker, request);
}

static void
ts_predict_page_class_init (TsPredictPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (refresh));

  g_type_ensure (TS_TYPE_ANSWER_CARD);
  g_type_ensure (TS_TYPE_FILE_PANEL);
  g_type_ensure (TS_TYPE_INPUT_FORM);
  g_type_ensure (TS_TYPE_TRAIN_HINT);
  ts_widget_class_set_template (widget_class, "predict-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, form);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, answer_card);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
ts_predict_page_init (TsPredictPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
}
