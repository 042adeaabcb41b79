#include "app/data/failure-panel.h"

#include "app/data/encoding-offer.h"
#include "base/error.h"
#include "base/text.h"
#include "dataset/column-choices.h"
#include "table/formats/csv/preview.h"

#include <glib/gi18n.h>

static const struct
{
  const char *encoding, *label;
} offers[] = {
  { "GB18030", N_ ("Read as _Chinese Windows Text") },
  { "Windows-1252", N_ ("Read as _Western Windows Text") },
};

struct _TsFailurePanel
{
  TsPanel parent_instance;

  GtkLabel *title, *cause, *back_label;
  GtkWidget *back, *forget, *retry, *preview, *target_box;
  GtkEditable *target;
  GtkBox *lines, *offers_box;
  TsEncodingOffer *offers[G_N_ELEMENTS (offers)];

  TsWorker *worker;
};

G_DEFINE_FINAL_TYPE (TsFailurePanel, ts_failure_panel, TS_TYPE_PANEL)

typedef struct
{
  TsSource *source;
  TsDataOptions options;
  gsize line;
  gboolean wants_offers;
  GArray *offered[G_N_ELEMENTS (offers)]; /* the lines in each encoding, once they are read */
} Request;

static const TsLoadFailure *
get_failure (TsFailurePanel *self)
{
  return ts_document_get_failure (ts_panel_get_document (self));
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_source_unref (request->source);
  ts_data_options_clear (&request->options);
  for (gsize i = 0; i < G_N_ELEMENTS (offers); i++)
    g_clear_pointer (&request->offered[i], g_array_unref);
  g_free (request);
}

static gpointer
read_lines (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &request->options);
  for (gsize i = 0; i < G_N_ELEMENTS (offers) && request->wants_offers; i++)
    {
      ts_data_options_set (&options, TS_DATA_OPTION_ENCODING, offers[i].encoding, NULL);
      request->offered[i] = ts_preview_read (request->source, &options, request->line, job);
    }
  return ts_preview_read (request->source, &request->options, request->line, job);
}

static void
add_line (TsFailurePanel *self, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);
  gtk_box_append (self->lines, label);
}

static void
show_lines (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  TsFailurePanel *self = owner;
  const Request *request = data;
  g_autoptr (GArray) lines = result;
  const TsPreviewLine *first = (const TsPreviewLine *) lines->data;
  int digits = lines->len > 0 ? g_snprintf (NULL, 0, "%zu", first[lines->len - 1].number) : 0;

  for (GtkWidget *old; (old = gtk_widget_get_first_child (GTK_WIDGET (self->lines))) != NULL;)
    gtk_box_remove (self->lines, old);
  for (guint i = 0; i < lines->len; i++)
    {
      /* Left to right, whatever letters a wrong encoding throws up. */
      g_autofree char *text =
          g_strdup_printf ("\u200e%*zu │ %s", digits, first[i].number, first[i].text);

      if (i > 0 && first[i].number > first[i - 1].number + 1)
        add_line (self, "⋮", "dim-label");
      add_line (self, text, first[i].number == request->line ? "faulty" : NULL);
    }
  gtk_widget_set_visible (self->preview, lines->len > 0);
  for (gsize i = 0; i < G_N_ELEMENTS (offers) && request->wants_offers; i++)
    ts_encoding_offer_show (self->offers[i], request->offered[i], MAX (request->line, 1));
  gtk_widget_set_visible (GTK_WIDGET (self->offers_box), request->wants_offers);
}

static const TsWorkerClass worker_class = {
  .compute = read_lines,
  .deliver = show_lines,
  .free_request = free_request,
  .free_result = (GDestroyNotify) g_array_unref,
};

static void
request_lines (TsFailurePanel *self, const TsLoadFailure *failure)
{
  Request *request;

  ts_worker_cancel (self->worker);
  gtk_widget_set_visible (GTK_WIDGET (self->offers_box), FALSE);
  if (failure->error->domain != TS_DATA_ERROR || failure->error->code == TS_DATA_ERROR_NOT_A_TABLE)
    {
      gtk_widget_set_visible (self->preview, FALSE);
      return;
    }
  request = g_new0 (Request, 1);
  request->source = ts_source_ref (failure->source);
  request->line = ts_data_error_get_line (failure->error);
  request->wants_offers = failure->error->code == TS_DATA_ERROR_ENCODING;
  ts_data_options_copy (&request->options, &failure->options);
  /* The bytes themselves say more than an encoding that does not fit them. */
  if (request->wants_offers)
    ts_data_options_set (&request->options, TS_DATA_OPTION_ENCODING, NULL, NULL);
  ts_worker_submit (self->worker, request);
}

static void
show_ways_out (TsFailurePanel *self, const TsLoadFailure *failure, const TsData *data)
{
  gboolean is_change = data != NULL && data->source == failure->source;
  gboolean is_about_columns =
      g_error_matches (failure->error, TS_DATA_ERROR, TS_DATA_ERROR_TARGET)
      || g_error_matches (failure->error, TS_DATA_ERROR, TS_DATA_ERROR_COLUMNS);
  const char *target = failure->options.values[TS_DATA_OPTION_TARGET];
  g_autofree char *name = data != NULL ? ts_text_quote (data->source->title) : NULL;
  /* Translators: %s is the name of the data that was open before. */
  g_autofree char *back = name != NULL ? g_strdup_printf (_ ("Back to %s"), name) : NULL;
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &failure->options);
  gtk_label_set_label (self->back_label, is_change ? _ ("Undo the Change") : back);
  gtk_widget_set_visible (self->back, data != NULL);
  gtk_widget_set_visible (self->retry, !is_change && failure->source->kind == TS_SOURCE_FILE);
  gtk_widget_set_visible (self->forget, is_about_columns && ts_column_forget_choices (&options));
  gtk_widget_set_visible (self->target_box, is_about_columns && !is_change);
  gtk_editable_set_text (self->target, target != NULL ? target : "");
}

static void
update (TsFailurePanel *self)
{
  const TsLoadFailure *failure = get_failure (self);
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;

  if (failure == NULL)
    return;
  name = ts_text_quote (failure->source->title);
  title = g_strdup_printf (_ ("Could Not Use %s"), name);
  gtk_label_set_label (self->title, title);
  gtk_label_set_label (self->cause, failure->error->message);
  show_ways_out (self, failure, ts_document_get_data (ts_panel_get_document (self)));
  request_lines (self, failure);
}

void
ts_failure_panel_retry (TsFailurePanel *self, const TsDataOptions *options)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsData *data = ts_document_get_data (document);

  if (data != NULL && data->source == get_failure (self)->source)
    ts_document_set_data_options (document, options);
  else
    ts_document_open (document, get_failure (self)->source, options);
}

static void
on_retry_clicked (TsFailurePanel *self, GtkWidget *control)
{
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &get_failure (self)->options);
  if (control == self->forget)
    ts_column_forget_choices (&options);
  else
    ts_data_options_set (&options, TS_DATA_OPTION_TARGET, gtk_editable_get_text (self->target),
                         NULL);
  ts_failure_panel_retry (self, &options);
}

static void
on_offer_chosen (TsFailurePanel *self, TsEncodingOffer *offer)
{
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &get_failure (self)->options);
  ts_data_options_set (&options, TS_DATA_OPTION_ENCODING, offers[offer != self->offers[0]].encoding,
                       NULL);
  ts_failure_panel_retry (self, &options);
}

static void
on_back_clicked (TsFailurePanel *self)
{
  ts_document_dismiss_failure (ts_panel_get_document (self));
}

static void
ts_failure_panel_class_init (TsFailurePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ts_panel_class_follow (klass, "notify::failure", G_CALLBACK (update));

  ts_widget_class_set_template (widget_class, "failure-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, title);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, cause);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, back_label);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, back);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, forget);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, retry);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, preview);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, target_box);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, target);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, lines);
  gtk_widget_class_bind_template_child (widget_class, TsFailurePanel, offers_box);
  gtk_widget_class_bind_template_callback (widget_class, on_retry_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_back_clicked);
}

static void
ts_failure_panel_init (TsFailurePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (offers); i++)
    {
      self->offers[i] = ts_encoding_offer_new (offers[i].encoding, _ (offers[i].label));
      g_signal_connect_swapped (self->offers[i], "chosen", G_CALLBACK (on_offer_chosen), self);
      gtk_box_append (self->offers_box, GTK_WIDGET (self->offers[i]));
    }
  self->worker = ts_panel_add_worker (self, &worker_class);
}
