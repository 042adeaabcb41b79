#include "document/document.h"

#include "base/text.h"
#include "document/earlier-runs.h"
#include "document/parts.h"

#include <glib/gi18n.h>

struct _TsDocument
{
  GObject parent_instance;

  TsLoader *loader;
  TsPlayer *player;
  GPtrArray *earlier_runs;
  TsWork work;

  TsSettings settings; /* ahead of the run's own while a change is under way */
  gboolean blank;
  TsPlane *plane;
  TsFocus focus;
};

G_DEFINE_FINAL_TYPE (TsDocument, ts_document, G_TYPE_OBJECT)

/* By their bit in TsChanges. */
static const char *const change_names[] = {
  "data-changed",  "settings-changed", "dataset-changed", "plane-changed",
  "model-changed", "run-changed",      "focus-changed",   "loading-changed",
};

static guint change_signals[G_N_ELEMENTS (change_names)];

void
ts_document_announce (TsDocument *self, TsChanges changes)
{
  for (guint i = 0; i < G_N_ELEMENTS (change_signals); i++)
    if (changes & (1U << i))
      g_signal_emit (self, change_signals[i], 0);
}

void
ts_document_report (TsDocument *self, const char *heading, const GError *error)
{
  g_autofree char *text = error != NULL ? ts_text_strip_options (error->message) : NULL;

  if (text != NULL)
    g_signal_emit_by_name (self, "problem", heading, text);
}

TsLoader *
ts_document_get_loader (TsDocument *self)
{
  return self->loader;
}

TsPlayer *
ts_document_get_player (TsDocument *self)
{
  return self->player;
}

TsWork *
ts_document_get_work (TsDocument *self)
{
  return &self->work;
}

TsSettings *
ts_document_get_wanted_settings (TsDocument *self)
{
  return &self->settings;
}

gboolean
ts_document_is_at_rest (TsDocument *self)
{
  return !ts_loader_is_busy (self->loader) && ts_player_is_at_rest (self->player);
}

/* A plan waits for the old run to pause, so that the run can be resumed later. */
static void
launch_if_ready (TsDocument *self)
{
  if (ts_player_is_at_rest (self->player) && ts_loader_launch (self->loader))
    ts_document_announce (self, TS_CHANGED_LOADING);
}

void
ts_document_close (TsDocument *self)
{
  ts_loader_set_plan (self->loader, NULL);
  ts_loader_dismiss_failure (self->loader);
  ts_player_unload (self->player);
  g_ptr_array_set_size (self->earlier_runs, 0);
  g_clear_pointer (&self->plane, ts_plane_unref);
  ts_work_clear (&self->work);
  self->blank = TRUE;
  ts_document_announce (self, TS_CHANGED_ALL);
}

void
ts_document_begin (TsDocument *self, TsPlan *plan)
{
  gboolean play = plan->kind == TS_PLAN_EDIT && ts_document_is_playing (self);

  ts_player_pause (self->player);
  ts_loader_set_plan (self->loader, plan);
  ts_loader_get_sequel (self->loader)->play = play;
  launch_if_ready (self);
  ts_document_announce (self, TS_CHANGED_RUN);
}

gboolean
ts_document_is_blank (TsDocument *self)
{
  return self->blank;
}

static void
keep_focus_within (TsFocus *focus, const TsSnapshot *snapshot)
{
  if (snapshot->dataset == NULL || focus->row >= snapshot->dataset->n_rows)
    focus->row = 0;
  focus->layer = MIN (focus->layer, snapshot->model->network.n_layers - 1);
}

static void
adopt (TsDocument *self, const TsPlan *plan, TsOutcome *outcome)
{
  TsSnapshot *next = outcome->snapshot;
  TsChanges changes = TS_CHANGED_SETTINGS | TS_CHANGED_MODEL | TS_CHANGED_RUN | TS_CHANGED_LOADING;

  if (next->dataset == NULL || next->dataset->data != ts_document_get_data (self))
    changes |= TS_CHANGED_DATA;
  if (next->dataset == NULL || next->dataset != ts_document_get_dataset (self))
    {
      changes |= TS_CHANGED_DATASET | TS_CHANGED_PLANE;
      g_clear_pointer (&self->plane, ts_plane_unref);
    }

  ts_earlier_runs_follow (self->earlier_runs, plan, ts_document_get_snapshot (self), next);
  ts_work_follow (&self->work, plan, outcome, self->player);
  keep_focus_within (&self->focus, next);
  self->blank = FALSE;
  self->settings = next->model->settings;
  ts_player_load (self->player, g_steal_pointer (&outcome->training), next);
  ts_document_announce (self, changes);
}

static void
abandon (TsDocument *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self);

  if (snapshot != NULL)
    self->settings = snapshot->model->settings;
  ts_document_announce (self, TS_CHANGED_SETTINGS | TS_CHANGED_RUN | TS_CHANGED_LOADING);
}

static void
report_failure (TsDocument *self, const TsPlan *plan, const GError *error)
{
  if (plan->kind == TS_PLAN_OPEN_MODEL)
    ts_document_report (self, _ ("Could Not Open the Model"), error);
  else if (!ts_plan_reads_data (plan))
    ts_document_report (self, _ ("Could Not Make That Change"), error);
  else if (error != NULL)
    g_signal_emit_by_name (self, "load-failed");
}

static void
on_loaded (gpointer owner, const TsPlan *plan, TsOutcome *outcome, const GError *error)
{
  TsDocument *self = owner;
  TsSequel sequel = *ts_loader_get_sequel (self->loader);

  if (outcome == NULL)
    {
      abandon (self);
      report_failure (self, plan, error);
      return;
    }

  adopt (self, plan, outcome);
  ts_document_report (self, _ ("Opened With Other Settings"), outcome->setback);
  for (guint i = 0; i < sequel.steps; i++)
    ts_document_step (self);
  if (sequel.play)
    ts_document_set_playing (self, TRUE);
}

static void
on_snapshot (gpointer owner)
{
  TsDocument *self = owner;

  ts_document_announce (self, ts_player_get_shown (self->player) == NULL
                                  ? TS_CHANGED_MODEL | TS_CHANGED_RUN
                                  : TS_CHANGED_RUN);
  launch_if_ready (self);
}

void
ts_document_cancel_loading (TsDocument *self)
{
  if (!ts_loader_is_busy (self->loader))
    return;

  ts_loader_set_plan (self->loader, NULL);
  abandon (self);
}

GPtrArray *
ts_document_get_earlier_runs (TsDocument *self)
{
  return self->earlier_runs;
}

TsPlane *
ts_document_get_plane (TsDocument *self)
{
  return self->plane;
}

void
ts_document_set_plane (TsDocument *self, TsPlane *plane)
{
  g_autoptr (TsPlane) previous = g_steal_pointer (&self->plane);

  self->plane = plane != NULL ? ts_plane_ref (plane) : NULL;
  if (plane != previous)
    ts_document_announce (self, TS_CHANGED_PLANE);
}

const TsFocus *
ts_document_get_focus (TsDocument *self)
{
  return &self->focus;
}

void
ts_document_set_focus (TsDocument *self, const TsFocus *focus)
{
  self->focus = *focus;
  ts_document_announce (self, TS_CHANGED_FOCUS);
}

static void
ts_document_finalize (GObject *object)
{
  TsDocument *self = TS_DOCUMENT (object);

  ts_loader_free (self->loader);
  ts_player_free (self->player);
  g_ptr_array_unref (self->earlier_runs);
  g_clear_pointer (&self->plane, ts_plane_unref);
  ts_work_clear (&self->work);
  G_OBJECT_CLASS (ts_document_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_strings)
{
  return g_signal_new (name, TS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       n_strings, G_TYPE_STRING, G_TYPE_STRING);
}

static void
ts_document_class_init (TsDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_document_finalize;

  for (guint i = 0; i < G_N_ELEMENTS (change_names); i++)
    change_signals[i] = add_signal (change_names[i], 0);
  add_signal ("load-failed", 0);
  add_signal ("saved", 0);
  add_signal ("cleared", 0);
  add_signal ("confirm-discard", 0);
  add_signal ("message", 1);
  add_signal ("problem", 2);
}

static void
ts_document_init (TsDocument *self)
{
  self->loader = ts_loader_new (on_loaded, self);
  self->player = ts_player_new (on_snapshot, self);
  self->earlier_runs = ts_earlier_runs_new ();
  ts_settings_init (&self->settings);
}

TsDocument *
ts_document_new (void)
{
  return g_object_new (TS_TYPE_DOCUMENT, NULL);
}
