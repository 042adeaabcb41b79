#include "app/predict/file-panel.h"

#include "app/data/reading-options.h"
#include "app/predict/keep-row.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/job-bar.h"
#include "base/error.h"
#include "dataset/row-stream.h"
#include "model/predict.h"

#include <glib/gi18n.h>

typedef struct
{
  TsModel *model;
  TsSource *source;
  TsDataOptions options;
  char *keep;
  char *path;
} Request;

/* The file's first rows, which show that it can be read and what columns it has. */
typedef struct
{
  TsRowStream *stream;
  TsRowBlock block;
} Preview;

struct _TsFilePanel
{
  TsPanel parent_instance;

  GtkWidget *list;
  AdwActionRow *file_row;
  TsKeepRow *keep_row;
  AdwExpanderRow *reading_row;
  TsReadingOptions *reading_options;
  GtkWidget *message_box;
  GtkImage *message_icon;
  GtkLabel *message;
  GtkStack *buttons;
  TsJobBar *job_bar;

  TsWorker *previewer;
  TsWorker *writer;
  TsSource *source;
  TsDataOptions options;
  TsEncoder *encoder; /* that the file was last tried on */
  Preview *preview;
  gboolean readable;
};

G_DEFINE_FINAL_TYPE (TsFilePanel, ts_file_panel, TS_TYPE_PANEL)

static TsModel *
get_model (TsFilePanel *self)
{
  return ts_document_get_model (ts_panel_get_document (self));
}

static Request *
create_request (TsFilePanel *self)
{
  Request *request = g_new0 (Request, 1);

  request->model = ts_model_ref (get_model (self));
  request->source = ts_source_ref (self->source);
  ts_data_options_copy (&request->options, &self->options);
  return request;
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_model_unref (request->model);
  ts_source_unref (request->source);
  ts_data_options_clear (&request->options);
  g_free (request->keep);
  g_free (request->path);
  g_free (request);
}

/* @style is "success", "warning" or "error". A NULL @text hides the message. */
static void
show_message (TsFilePanel *self, const char *style, const char *text)
{
  g_autofree char *icon = g_str_equal (style, "success")
                              ? g_strdup ("object-select-symbolic")
                              : g_strdup_printf ("dialog-%s-symbolic", style);

  gtk_widget_set_visible (self->message_box, text != NULL);
  gtk_label_set_text (self->message, text != NULL ? text : "");
  gtk_image_set_from_icon_name (self->message_icon, icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message_icon), (const char *[]){ style, NULL });
}

static void
show_error (TsFilePanel *self, const GError *error)
{
  show_message (self, "error", error->message);
  ts_reading_options_show (self->reading_options, &self->options, NULL, error);
  if (error->domain == TS_DATA_ERROR && error->code != TS_DATA_ERROR_COLUMNS
      && error->code != TS_DATA_ERROR_NOT_A_TABLE)
    adw_expander_row_set_expanded (self->reading_row, TRUE);
}

static void
update_controls (TsFilePanel *self)
{
  TsJob *writing = ts_worker_get_job (self->writer);

  gtk_widget_set_sensitive (self->list, writing == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->keep_row), self->readable);
  gtk_widget_set_visible (GTK_WIDGET (self->reading_row), self->source != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "file.save", self->readable);
  gtk_stack_set_visible_child_name (self->buttons, writing != NULL ? "cancel" : "save");
  ts_job_bar_set_job (self->job_bar, writing);
}

static void
free_preview (gpointer data)
{
  Preview *preview = data;

  g_clear_pointer (&preview->stream, ts_row_stream_free);
  g_free (preview);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Preview, free_preview)

static gpointer
compute_preview (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  g_autoptr (Preview) preview = g_new0 (Preview, 1);

  preview->stream =
      ts_row_stream_new (request->source, &request->options, request->model->encoder, job, error);
  if (preview->stream == NULL || !ts_row_stream_next (preview->stream, &preview->block, error))
    return NULL;
  return g_steal_pointer (&preview);
}

static void
deliver_preview (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsFilePanel *self = owner;
  Preview *preview = result;

  self->readable = preview != NULL;
  if (preview != NULL)
    {
      ts_keep_row_set_table (self->keep_row, preview->block.cells);
      ts_reading_options_show (self->reading_options, &self->options, preview->block.cells, NULL);
      g_clear_pointer (&self->preview, free_preview);
      self->preview = preview;
    }
  else
    show_error (self, error);
  update_controls (self);
}

static const TsWorkerClass previewer_class = { compute_preview, deliver_preview, free_request,
                                               free_preview };

static void
try_file (TsFilePanel *self)
{
  self->readable = FALSE;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "file.save", FALSE);
  show_message (self, "success", NULL);

  ts_worker_cancel (self->previewer);
  if (self->source != NULL && get_model (self) != NULL)
    ts_worker_submit (self->previewer, create_request (self));
}

static void
on_options_changed (TsFilePanel *self)
{
  ts_reading_options_apply (self->reading_options, &self->options);
  try_file (self);
}

static void
follow_model (TsFilePanel *self)
{
  TsModel *model = get_model (self);

  if (model == NULL || model->encoder == self->encoder)
    return;

  ts_set_counted (&self->encoder, model->encoder, ts_encoder);
  try_file (self);
}

void
ts_file_panel_open (TsFilePanel *self, const char *path)
{
  g_clear_pointer (&self->source, ts_source_unref);
  self->source = ts_source_new (path);
  ts_data_options_clear (&self->options);
  adw_action_row_set_subtitle (self->file_row, self->source->title);
  try_file (self);
}

static gpointer
compute_file (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_predict_file (request->model, request->source, &request->options,
                          &(TsPredictOptions){ request->keep }, request->path, job, error);
}

static void
show_outcome (TsFilePanel *self, const TsPredicted *predicted, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_warnings = ts_warnings_count (predicted->warnings);

  g_string_printf (text,
                   ngettext ("Saved %zu prediction to “%s”.", "Saved %zu predictions to “%s”.",
                             predicted->n_rows),
                   predicted->n_rows, name);
  ts_dialogs_toast (GTK_WIDGET (self), _ ("Predictions saved"));
  for (guint i = 0; i < n_warnings; i++)
    g_string_append_printf (text, "\n%s", predicted->warnings->items[i].text);
  show_message (self, n_warnings > 0 ? "warning" : "success", text->str);
}

static void
deliver_file (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  g_autoptr (TsPredicted) predicted = result;
  Request *request = data;

  if (predicted != NULL)
    show_outcome (owner, predicted, request->path);
  else
    show_error (owner, error);
  update_controls (owner);
}

static const TsWorkerClass writer_class = { compute_file, deliver_file, free_request,
                                            (GDestroyNotify) ts_predicted_free };

void
ts_file_panel_save (TsFilePanel *self, const char *path)
{
  Request *request;

  if (!self->readable || get_model (self) == NULL)
    return;

  request = create_request (self);
  request->keep = ts_keep_row_dup_columns (self->keep_row);
  request->path = g_strdup (path);
  ts_worker_submit (self->writer, request);
  show_message (self, "success", NULL);
  update_controls (self);
}

static void
on_input_chosen (GtkWidget *widget, const char *path)
{
  ts_file_panel_open (TS_FILE_PANEL (widget), path);
}

static void
on_output_chosen (GtkWidget *widget, const char *path)
{
  ts_file_panel_save (TS_FILE_PANEL (widget), path);
}

static gboolean
on_drop (TsFilePanel *self, const GValue *value)
{
  const char *path = g_file_peek_path (g_value_get_object (value));

  if (path != NULL)
    ts_file_panel_open (self, path);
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
  g_autofree char *stem = ts_dialogs_dup_stem (TS_FILE_PANEL (widget)->source->title);

  /* Translators: a file name, made from that of the file whose rows are predicted. */
  g_autofree char *name = g_strdup_printf (_ ("%s-predictions.csv"), stem);
  const char *suffixes[] = { "csv", NULL };
  TsFileRequest request = { _ ("Save Predictions"), name, "CSV", suffixes };

  ts_dialogs_choose_file (widget, &request, on_output_chosen);
}

static void
cancel_writing (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsFilePanel *self = TS_FILE_PANEL (widget);

  ts_worker_cancel (self->writer);
  update_controls (self);
}

static void
ts_file_panel_dispose (GObject *object)
{
  TsFilePanel *self = TS_FILE_PANEL (object);

  g_clear_pointer (&self->source, ts_source_unref);
  g_clear_pointer (&self->encoder, ts_encoder_unref);
  ts_data_options_clear (&self->options);
  G_OBJECT_CLASS (ts_file_panel_parent_class)->dispose (object);
  g_clear_pointer (&self->preview, free_preview);
}

static void
ts_file_panel_class_init (TsFilePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_file_panel_dispose;
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (follow_model));
  gtk_widget_class_install_action (widget_class, "file.open", NULL, choose_input);
  gtk_widget_class_install_action (widget_class, "file.save", NULL, choose_output);
  gtk_widget_class_install_action (widget_class, "file.cancel", NULL, cancel_writing);

  g_type_ensure (TS_TYPE_JOB_BAR);
  g_type_ensure (TS_TYPE_KEEP_ROW);
  g_type_ensure (TS_TYPE_READING_OPTIONS);
  ts_widget_class_set_template (widget_class, "file-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, list);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, file_row);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, keep_row);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, reading_row);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, reading_options);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, message_box);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, message_icon);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, message);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, buttons);
  gtk_widget_class_bind_template_child (widget_class, TsFilePanel, job_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_options_changed);
}

static void
ts_file_panel_init (TsFilePanel *self)
{
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (self->list, GTK_EVENT_CONTROLLER (target));

  self->previewer = ts_panel_add_worker (self, &previewer_class);
  self->writer = ts_panel_add_worker (self, &writer_class);
  update_controls (self);
}
