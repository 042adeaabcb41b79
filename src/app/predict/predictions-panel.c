#include "app/predict/predictions-panel.h"

#include "app/data/reading-options.h"
#include "app/explain/reasons-panel.h"
#include "app/predict/column-picker.h"
#include "app/rows/row-browser.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/job-bar.h"
#include "base/error.h"
#include "base/output.h"
#include "table/rows/write.h"

#include <glib/gi18n.h>

#define NAMES_SHOWN 12

typedef struct
{
  TsModel *model;
  TsDataset *trained; /* or NULL */
  TsDataset *rows;    /* NULL until the source has been read */
  TsSource *source;
  TsDataOptions options;
} Request;

typedef struct
{
  TsRowList *list;
  GArray *entries; /* or NULL for all */
  GArray *columns;
  TsSource *source;
  char *path;
} Saving;

struct _TsPredictionsPanel
{
  TsPanel parent_instance;

  GtkLabel *title, *score, *note, *message, *header;
  GtkWidget *message_box, *back, *cancel, *body, *prompt;
  GtkImage *message_icon;
  GtkToggleButton *reading_toggle, *columns_toggle;
  GtkButton *save;
  TsReadingOptions *reading_options;
  TsColumnPicker *picker;
  TsRowBrowser *browser;
  TsJobBar *job_bar;

  TsWorker *predictor, *writer;
  TsSource *source; /* of the other file, or NULL for the open data */
  TsDataOptions options;
  TsEncoder *encoder; /* of the model that was asked last */
  TsDataset *rows;    /* those on show, as that encoder reads them */
  guint n_openings;
};

G_DEFINE_FINAL_TYPE (TsPredictionsPanel, ts_predictions_panel, TS_TYPE_PANEL)

static const TsTableView *
get_view (TsPredictionsPanel *self)
{
  return ts_table_grid_get_view (ts_row_browser_get_grid (self->browser));
}

/* NULL if there is neither a file nor open data. */
static TsSource *
get_source (TsPredictionsPanel *self)
{
  const TsData *data = ts_document_get_data (ts_panel_get_document (self));

  return self->source != NULL || data == NULL ? self->source : data->source;
}

/* @style is "warning" or "error". A NULL @text hides the message. */
static void
show_message (TsPredictionsPanel *self, const char *style, const char *text)
{
  g_autofree char *icon = g_strdup_printf ("dialog-%s-symbolic", style);

  gtk_widget_set_visible (self->message_box, text != NULL);
  gtk_label_set_text (self->message, text != NULL ? text : "");
  gtk_image_set_from_icon_name (self->message_icon, icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message_icon), (const char *[]){ style, NULL });
}

static gboolean
can_save (TsPredictionsPanel *self, const GArray *columns)
{
  return self->rows != NULL && get_view (self) != NULL && columns->len > 0
         && ts_table_view_count_lines (get_view (self)) > 0
         && ts_worker_get_job (self->writer) == NULL;
}

static void
update_controls (TsPredictionsPanel *self)
{
  g_autoptr (GArray) columns = ts_column_picker_dup_columns (self->picker);
  g_autoptr (GString) names = g_string_new (NULL);
  gsize n = get_view (self) != NULL ? ts_table_view_count_lines (get_view (self)) : 0;
  g_autofree char *label = g_strdup_printf (ngettext ("Sa_ve %'zu Row…", "Sa_ve %'zu Rows…", n), n);
  TsJob *job = ts_worker_get_job (self->writer);

  if (job == NULL && self->rows == NULL)
    job = ts_worker_get_job (self->predictor);
  for (guint i = 0; i < MIN (columns->len, NAMES_SHOWN); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            g_array_index (columns, TsWrittenColumn, i).name);
  if (columns->len > NAMES_SHOWN)
    g_string_append_printf (names, " +%u", columns->len - NAMES_SHOWN);
  gtk_label_set_text (self->header, names->str);
  gtk_button_set_label (self->save, label);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "file.save", can_save (self, columns));
  gtk_widget_set_visible (self->cancel,
                          job != NULL && (self->source != NULL || self->rows != NULL));
  ts_job_bar_set_job (self->job_bar, job);
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  if (request->rows == NULL)
    request->rows = ts_dataset_new_for_predicting (request->source, &request->options,
                                                   request->model->encoder, job, error);
  return request->rows != NULL
             ? ts_predictions_new (request->model, request->rows, request->trained, job, error)
             : NULL;
}

static void
show_failure (TsPredictionsPanel *self, const GError *error)
{
  show_message (self, "error", error->message);
  ts_row_browser_set_list (self->browser, NULL, FALSE);
  ts_reading_options_show (self->reading_options, &self->options, NULL, error);
  if (self->source != NULL && error->domain == TS_DATA_ERROR && error->code != TS_DATA_ERROR_COLUMNS
      && error->code != TS_DATA_ERROR_NOT_A_TABLE)
    gtk_toggle_button_set_active (self->reading_toggle, TRUE);
}

static void
show_reading (TsPredictionsPanel *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ts_warnings_count (self->rows->warnings); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", self->rows->warnings->items[i].text);
  show_message (self, "warning", text->len > 0 ? text->str : NULL);
  ts_reading_options_show (self->reading_options, &self->options, self->rows->table, NULL);
}

static void
deliver (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  g_autoptr (TsPredictions) predictions = result;
  TsPredictionsPanel *self = owner;
  Request *request = data;
  gboolean is_first = self->rows == NULL;

  ts_set_counted (&self->rows, predictions != NULL ? request->rows : NULL, ts_dataset);
  ts_widget_show_text (self->score, predictions != NULL ? predictions->score : NULL);
  ts_widget_show_text (self->note, predictions != NULL ? predictions->note : NULL);
  if (predictions == NULL)
    show_failure (self, error);
  else
    {
      if (is_first && self->source != NULL)
        show_reading (self);
      ts_column_picker_offer (self->picker, predictions);
      ts_row_browser_offer_limit (self->browser, predictions->ranking);
      ts_row_browser_set_list (self->browser, predictions->list, TRUE);
    }
  update_controls (self);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  g_clear_pointer (&request->trained, ts_dataset_unref);
  g_clear_pointer (&request->rows, ts_dataset_unref);
  g_clear_pointer (&request->source, ts_source_unref);
  ts_data_options_clear (&request->options);
  g_free (request);
}

static const TsWorkerClass predictor_class = {
  compute, deliver, free_request, (GDestroyNotify) ts_predictions_free, .live = TRUE,
};

static void
forget_rows (TsPredictionsPanel *self)
{
  ts_worker_cancel (self->predictor);
  g_clear_pointer (&self->rows, ts_dataset_unref);
  ts_row_browser_set_list (self->browser, NULL, FALSE);
  ts_widget_show_text (self->score, NULL);
  ts_widget_show_text (self->note, NULL);
  show_message (self, "warning", NULL);
}

static void
submit (TsPredictionsPanel *self, TsModel *model, TsDataset *trained)
{
  Request *request = g_new0 (Request, 1);

  request->model = ts_model_ref (model);
  ts_set_counted (&request->trained, trained, ts_dataset);
  ts_set_counted (&request->rows, self->source != NULL ? self->rows : trained, ts_dataset);
  ts_set_counted (&request->source, self->source, ts_source);
  ts_data_options_copy (&request->options, &self->options);
  ts_worker_submit (self->predictor, request);
}

static void
refresh (TsPredictionsPanel *self)
{
  TsDocument *document = ts_panel_get_document (self);
  TsModel *model = ts_document_get_predictor (document);
  TsDataset *trained = ts_document_get_dataset (document);
  gboolean has_rows;

  if (model == NULL || model->encoder != self->encoder)
    {
      forget_rows (self);
      if (self->n_openings != ts_document_count_openings (document))
        {
          g_clear_pointer (&self->source, ts_source_unref);
          ts_column_picker_offer (self->picker, NULL);
        }
      self->n_openings = ts_document_count_openings (document);
      ts_set_counted (&self->encoder, model != NULL ? model->encoder : NULL, ts_encoder);
    }
  has_rows = model != NULL && (self->source != NULL || trained != NULL);
  if (has_rows)
    submit (self, model, trained);

  gtk_label_set_text (self->title, has_rows ? get_source (self)->title : "");
  gtk_widget_set_visible (self->body, has_rows);
  gtk_widget_set_visible (self->prompt, !has_rows);
  gtk_widget_set_visible (self->back, self->source != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->reading_toggle), self->source != NULL);
  if (self->source == NULL)
    gtk_toggle_button_set_active (self->reading_toggle, FALSE);
  update_controls (self);
}

static void
on_options_changed (TsPredictionsPanel *self)
{
  ts_reading_options_apply (self->reading_options, &self->options);
  forget_rows (self);
  refresh (self);
}

void
ts_predictions_panel_open (TsPredictionsPanel *self, const char *path)
{
  g_clear_pointer (&self->source, ts_source_unref);
  self->source = path != NULL ? ts_source_new (path) : NULL;
  self->n_openings = ts_document_count_openings (ts_panel_get_document (self));
  ts_data_options_clear (&self->options);
  forget_rows (self);
  refresh (self);
}

static TsRowSet
get_entries (const Saving *saving)
{
  return saving->entries != NULL
             ? (TsRowSet){ (guint32 *) saving->entries->data, saving->entries->len }
             : (TsRowSet){ NULL, saving->list->rows.n };
}

static gpointer
write_file (gpointer data, TsJob *job, GError **error)
{
  Saving *saving = data;

  return ts_output_check_distinct (saving->path, saving->source->location, error)
                 && ts_row_list_save (saving->list, get_entries (saving), saving->columns,
                                      saving->path, job, error)
             ? g_filename_display_basename (saving->path)
             : NULL;
}

static void
report_file (gpointer owner, gpointer saving, gpointer result, const GError *error)
{
  g_autofree char *name = result;
  g_autofree char *text = NULL;
  gsize n = get_entries (saving).n;

  update_controls (owner);
  if (name == NULL)
    {
      ts_dialogs_tell (owner, _ ("Could Not Save the Predictions"), error->message);
      return;
    }
  text = g_strdup_printf (
      ngettext ("Saved %zu prediction to “%s”.", "Saved %zu predictions to “%s”.", n), n, name);
  ts_dialogs_toast (owner, text);
}

static void
free_saving (gpointer data)
{
  Saving *saving = data;

  ts_row_list_unref (saving->list);
  g_clear_pointer (&saving->entries, g_array_unref);
  g_array_unref (saving->columns);
  ts_source_unref (saving->source);
  g_free (saving->path);
  g_free (saving);
}

static const TsWorkerClass writer_class = { write_file, report_file, free_saving, g_free };

void
ts_predictions_panel_save (TsPredictionsPanel *self, const char *path)
{
  g_autoptr (GArray) columns = ts_column_picker_dup_columns (self->picker);
  const TsTableView *view = get_view (self);
  Saving *saving;

  if (!can_save (self, columns))
    return;
  saving = g_new (Saving, 1);
  *saving =
      (Saving){ ts_row_list_ref (view->list),
                view->entries != NULL ? g_array_ref (view->entries) : NULL,
                g_steal_pointer (&columns), ts_source_ref (get_source (self)), g_strdup (path) };
  ts_worker_submit (self->writer, saving);
  update_controls (self);
}

static void
on_input_chosen (GtkWidget *widget, const char *path)
{
  ts_predictions_panel_open (TS_PREDICTIONS_PANEL (widget), path);
}

static void
on_output_chosen (GtkWidget *widget, const char *path)
{
  ts_predictions_panel_save (TS_PREDICTIONS_PANEL (widget), path);
}

static gboolean
on_drop (TsPredictionsPanel *self, const GValue *value)
{
  const char *path = g_file_peek_path (g_value_get_object (value));

  if (path != NULL)
    ts_predictions_panel_open (self, path);
  return path != NULL;
}

static void
choose_input (GtkWidget *widget, const char *action, GVariant *parameter)
{
  const char *suffixes[] = { TS_TABLE_SUFFIXES, NULL };
  TsFileRequest request = { _ ("Choose Rows to Predict"), NULL, _ ("Tables"), suffixes };

  ts_dialogs_choose_file (widget, &request, on_input_chosen);
}

static void
choose_output (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *stem = ts_dialogs_dup_stem (get_source (TS_PREDICTIONS_PANEL (widget))->title);

  /* Translators: a file name, made from that of the file whose rows are predicted. */
  g_autofree char *name = g_strdup_printf (_ ("%s-predictions.csv"), stem);
  const char *suffixes[] = { "csv", NULL };
  TsFileRequest request = { _ ("Save Predictions"), name, "CSV", suffixes };

  ts_dialogs_choose_file (widget, &request, on_output_chosen);
}

/* Stops saving, or else leaves the file, which may still be being read. */
static void
back_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsPredictionsPanel *self = TS_PREDICTIONS_PANEL (widget);

  if (g_str_equal (action, "file.cancel") && ts_worker_get_job (self->writer) != NULL)
    ts_worker_cancel (self->writer);
  else
    ts_predictions_panel_open (self, NULL);
  update_controls (self);
}

/* There is room for one pane. */
static void
on_pane_toggled (TsPredictionsPanel *self, GtkToggleButton *toggle)
{
  if (gtk_toggle_button_get_active (toggle))
    gtk_toggle_button_set_active (
        toggle == self->reading_toggle ? self->columns_toggle : self->reading_toggle, FALSE);
}

static void
ts_predictions_panel_attach (TsPanel *panel, TsDocument *document)
{
  ts_reasons_add_to_browser (TS_PREDICTIONS_PANEL (panel)->browser, document, FALSE);
}

static void
ts_predictions_panel_dispose (GObject *object)
{
  TsPredictionsPanel *self = TS_PREDICTIONS_PANEL (object);

  g_clear_pointer (&self->source, ts_source_unref);
  g_clear_pointer (&self->encoder, ts_encoder_unref);
  g_clear_pointer (&self->rows, ts_dataset_unref);
  ts_data_options_clear (&self->options);
  G_OBJECT_CLASS (ts_predictions_panel_parent_class)->dispose (object);
}

static void
ts_predictions_panel_class_init (TsPredictionsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_predictions_panel_dispose;
  TS_PANEL_CLASS (klass)->attach = ts_predictions_panel_attach;
  ts_panel_class_follow (klass, "notify::predictor", G_CALLBACK (refresh));
  gtk_widget_class_install_action (widget_class, "file.open", NULL, choose_input);
  gtk_widget_class_install_action (widget_class, "file.save", NULL, choose_output);
  gtk_widget_class_install_action (widget_class, "file.cancel", NULL, back_out);
  gtk_widget_class_install_action (widget_class, "file.close", NULL, back_out);

  g_type_ensure (TS_TYPE_COLUMN_PICKER);
  g_type_ensure (TS_TYPE_JOB_BAR);
  g_type_ensure (TS_TYPE_READING_OPTIONS);
  g_type_ensure (TS_TYPE_ROW_BROWSER);
  ts_widget_class_set_template (widget_class, "predictions-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, title);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, score);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, note);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, message);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, header);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, message_box);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, back);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, cancel);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, body);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, prompt);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, message_icon);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, reading_toggle);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, columns_toggle);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, save);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, reading_options);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, picker);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, browser);
  gtk_widget_class_bind_template_child (widget_class, TsPredictionsPanel, job_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_options_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_pane_toggled);
  gtk_widget_class_bind_template_callback (widget_class, update_controls);
}

static void
ts_predictions_panel_init (TsPredictionsPanel *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  self->predictor = ts_panel_add_worker (self, &predictor_class);
  self->writer = ts_panel_add_worker (self, &writer_class);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
