#include "app/widgets/job-bar.h"

#include "app/widgets/widget.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 100
#define POLLS_BEFORE_SHOWING 3

struct _TsJobBar
{
  AdwBin parent_instance;

  GtkWidget *bar;
  TsJob *job;
  guint source;
  guint n_polls;
};

G_DEFINE_FINAL_TYPE (TsJobBar, ts_job_bar, ADW_TYPE_BIN)

static gboolean
poll_job (gpointer data)
{
  TsJobBar *self = data;
  double progress = ts_job_get_progress (self->job);

  gtk_widget_set_visible (self->bar, ++self->n_polls >= POLLS_BEFORE_SHOWING);
  if (progress > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), progress);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));

  g_signal_emit_by_name (self, "poll");
  return G_SOURCE_CONTINUE;
}

static void
forget_job (TsJobBar *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->job, ts_job_unref);
  self->n_polls = 0;
}

void
ts_job_bar_set_job (TsJobBar *self, TsJob *job)
{
  if (job == self->job)
    return;

  forget_job (self);
  gtk_widget_set_visible (self->bar, FALSE);

  /* This also ends the pulsing, which would keep the frame clock running. */
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), 0);
  if (job == NULL)
    return;

  self->job = ts_job_ref (job);
  self->source = g_timeout_add (POLL_MILLISECONDS, poll_job, self);
}

gboolean
ts_job_bar_is_shown (TsJobBar *self)
{
  return gtk_widget_get_visible (self->bar);
}

static void
ts_job_bar_dispose (GObject *object)
{
  forget_job (TS_JOB_BAR (object));
  G_OBJECT_CLASS (ts_job_bar_parent_class)->dispose (object);
}

static void
ts_job_bar_class_init (TsJobBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ts_job_bar_dispose;
  ts_signal_new ("poll", klass, 0);
}

static void
ts_job_bar_init (TsJobBar *self)
{
  self->bar = gtk_progress_bar_new ();
  ts_widget_set_spoken_name (self->bar, _ ("Progress"));
  adw_bin_set_child (ADW_BIN (self), self->bar);
  gtk_widget_set_visible (self->bar, FALSE);
}
