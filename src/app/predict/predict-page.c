#include "app/predict/predict-page.h"

#include "app/explain/reasons-panel.h"
#include "app/pictures/pictures.h"
#include "app/predict/answer-card.h"
#include "app/predict/input-form.h"
#include "app/predict/picture-form.h"
#include "app/predict/predictions-panel.h"
#include "app/train/train-hint.h"
#include "model/calibrate.h"

#include <glib/gi18n.h>

typedef struct
{
  TsModel *model;
  TsDataset *trained; /* or NULL */
  double *record;
  char *example;
  gboolean is_blank; /* an empty pad, which deserves no answer */
} Request;

struct _TsPredictPage
{
  TsPanel parent_instance;

  GtkStack *stack;
  GtkStack *forms;
  TsInputForm *form;
  TsPictureForm *picture_form;
  TsAnswerCard *answer_card;
  TsReasonsPanel *reasons;

  TsWorker *worker;
};

G_DEFINE_FINAL_TYPE (TsPredictPage, ts_predict_page, TS_TYPE_PANEL)

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  g_autoptr (TsModel) model = ts_model_ensure_calibration (request->model, request->trained);

  return ts_answer_new (model, request->record);
}

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  g_autoptr (TsAnswer) answer = result;
  Request *request = data;

  if (request->is_blank)
    {
      g_clear_pointer (&answer->note, g_free);
      g_clear_pointer (&answer->headline, g_free);
      g_array_set_size (answer->lines, 0);
    }
  ts_answer_card_show (TS_PREDICT_PAGE (owner)->answer_card, answer,
                       request->is_blank ? _ ("Draw on the pad to get an answer.")
                                         : request->example);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  g_clear_pointer (&request->trained, ts_dataset_unref);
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
  TsModel *model = ts_document_get_predictor (document);
  TsPictureLayout *layout = ts_pictures_get_layout (document);
  gboolean pictured = layout != NULL && layout->dataset != NULL && layout->is_whole;
  Request *request;

  gtk_stack_set_visible_child_name (self->stack, model != NULL ? "model" : "empty");
  ts_picture_form_set_layout (self->picture_form, pictured ? layout : NULL);
  if (model == NULL)
    return;

  gtk_stack_set_visible_child (self->forms, pictured ? GTK_WIDGET (self->picture_form)
                                                     : GTK_WIDGET (self->form));
  ts_input_form_set_inputs (self->form, model->encoder, ts_document_get_dataset (document));
  request = g_new0 (Request, 1);
  request->model = ts_model_ref (model);
  ts_set_counted (&request->trained, ts_document_get_dataset (document), ts_dataset);
  request->record = g_memdup2 (pictured ? ts_picture_form_get_record (self->picture_form)
                                        : ts_input_form_get_record (self->form),
                               model->encoder->n_inputs * sizeof (double));
  request->example = g_strdup (pictured ? ts_picture_form_get_example (self->picture_form)
                                        : ts_input_form_get_example (self->form));
  request->is_blank = pictured && ts_picture_form_is_blank (self->picture_form);
  gtk_widget_set_visible (GTK_WIDGET (self->reasons), !pictured);
  ts_reasons_panel_show_record (self->reasons, model->encoder, request->record);
  ts_worker_submit (self->worker, request);
}

static void
ts_predict_page_attach (TsPanel *panel, TsDocument *document)
{
  ts_pictures_follow_turn (document, G_CALLBACK (refresh), panel);
}

static void
ts_predict_page_class_init (TsPredictPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TS_PANEL_CLASS (klass)->attach = ts_predict_page_attach;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (refresh));
  ts_panel_class_follow (klass, "notify::predictor", G_CALLBACK (refresh));

  g_type_ensure (TS_TYPE_ANSWER_CARD);
  g_type_ensure (TS_TYPE_PREDICTIONS_PANEL);
  g_type_ensure (TS_TYPE_INPUT_FORM);
  g_type_ensure (TS_TYPE_PICTURE_FORM);
  g_type_ensure (TS_TYPE_REASONS_PANEL);
  g_type_ensure (TS_TYPE_TRAIN_HINT);
  ts_widget_class_set_template (widget_class, "predict-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, forms);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, form);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, picture_form);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, answer_card);
  gtk_widget_class_bind_template_child (widget_class, TsPredictPage, reasons);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
ts_predict_page_init (TsPredictPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_panel_add_worker (self, &worker_class);
}
