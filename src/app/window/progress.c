#include "app/window/progress.h"

#include "app/widgets/job-bar.h"

#include <glib/gi18n.h>

struct _TsProgress
{
  TsPanel parent_instance;

  GtkRevealer *revealer;
  GtkLabel *label;
  TsJobBar *bar;
};

G_DEFINE_FINAL_TYPE (TsProgress, ts_progress, TS_TYPE_PANEL)

static void
on_poll (TsProgress *self)
{
  gtk_revealer_set_reveal_child (self->revealer, ts_job_bar_is_shown (self->bar));
}

static TsJob *
get_job (TsPanel *panel)
{
  TsDocument *document = ts_panel_get_document (panel);
  TsJob *saving = ts_document_get_saving (document);

  return saving != NULL ? saving : ts_document_get_loading (document);
}

static void
on_job_changed (TsPanel *panel)
{
  TsProgress *self = TS_PROGRESS (panel);
  TsDocument *document = ts_panel_get_document (panel);
  TsJob *job = get_job (panel);

  gtk_label_set_label (self->label, ts_document_get_saving (document) != NULL ? _ ("Saving…")
                                    : ts_document_is_trying (document) ? _ ("Trying settings…")
                                                                       : _ ("Loading…"));
  ts_job_bar_set_job (self->bar, job);
  if (job == NULL)
    gtk_revealer_set_reveal_child (self->revealer, FALSE);
}

static void
cancel (TsPanel *panel)
{
  if (ts_document_get_saving (ts_panel_get_document (panel)) != NULL)
    ts_job_cancel (get_job (panel));
  else
    ts_document_cancel_loading (ts_panel_get_document (panel));
}

static void
ts_progress_attach (TsPanel *panel, TsDocument *document)
{
  g_signal_connect_object (document, "notify::loading", G_CALLBACK (on_job_changed), panel,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::saving", G_CALLBACK (on_job_changed), panel,
                           G_CONNECT_SWAPPED);
}

static void
ts_progress_class_init (TsProgressClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TS_PANEL_CLASS (klass)->attach = ts_progress_attach;

  g_type_ensure (TS_TYPE_JOB_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/thetascope/Thetascope/progress.ui");
  gtk_widget_class_bind_template_child (widget_class, TsProgress, revealer);
  gtk_widget_class_bind_template_child (widget_class, TsProgress, bar);
  gtk_widget_class_bind_template_child (widget_class, TsProgress, label);
  gtk_widget_class_bind_template_callback (widget_class, cancel);
  gtk_widget_class_bind_template_callback (widget_class, on_poll);
}

static void
ts_progress_init (TsProgress *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
