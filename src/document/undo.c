#include "document/undo.h"

#define MAX_EDITS 500
#define MAX_BYTES ((gsize) 256 << 20)
#define SLIDER_PAUSE G_TIME_SPAN_SECOND

TsEdit *
ts_edit_begin (const TsStage *stage, TsEditKind kind)
{
  TsSketch *sketch = ts_canvas_get_sketch (stage->canvas);
  TsEdit *edit = g_new0 (TsEdit, 1);

  edit->kind = kind;
  edit->slides = kind == TS_EDIT_SAMPLE;
  edit->run = g_object_ref (stage->wanted);
  edit->settings = *stage->settings;
  edit->sketch = sketch != NULL ? ts_sketch_ref (sketch) : NULL;
  edit->stroke = sketch != NULL ? ts_sketch_get_stroke (sketch) : 0;
  edit->subjects = g_ptr_array_new_with_free_func (g_object_unref);
  edit->made_at = g_get_monotonic_time ();
  return edit;
}

void
ts_edit_free (TsEdit *edit)
{
  g_clear_object (&edit->run);
  g_clear_object (&edit->after);
  g_clear_pointer (&edit->sketch, ts_sketch_unref);
  g_clear_pointer (&edit->subjects, g_ptr_array_unref);
  g_free (edit->name);
  g_free (edit);
}

void
ts_undo_clear (TsUndo *undo)
{
  undo->n_moves++;
  g_queue_clear_full (&undo->done, (GDestroyNotify) ts_edit_free);
  g_queue_clear_full (&undo->undone, (GDestroyNotify) ts_edit_free);
}

/* A listed run is held whether or not an edit refers to it. */
static gsize
measure_run (const TsRunRecord *run)
{
  return run->snapshot != NULL && run->number == 0
             ? run->snapshot->timeline->len * ts_checkpoint_measure (run->snapshot->latest)
             : 0;
}

static void
forget_oldest (GQueue *edits)
{
  gsize bytes = 0;
  guint kept = 0;

  for (GList *link = edits->head; link != NULL && bytes <= MAX_BYTES && kept < MAX_EDITS;
       link = link->next, kept++)
    {
      const TsEdit *edit = link->data;

      bytes += edit->run != edit->after ? measure_run (edit->run) : 0;
      for (guint i = 0; i < edit->subjects->len; i++)
        bytes += measure_run (g_ptr_array_index (edit->subjects, i));
    }
  while (edits->length > kept)
    ts_edit_free (g_queue_pop_tail (edits));
}

static void
push (TsUndo *undo, TsEdit *edit)
{
  TsEdit *last = g_queue_peek_head (&undo->done);

  g_queue_clear_full (&undo->undone, (GDestroyNotify) ts_edit_free);
  if (edit->slides && last != NULL && last->slides && last->kind == edit->kind
      && (edit->kind != TS_EDIT_DECIDE || last->after == edit->run)
      && edit->made_at - last->made_at < SLIDER_PAUSE)
    {
      last->made_at = edit->made_at;
      g_set_object (&last->after, edit->after);
      ts_edit_free (edit);
      return;
    }

  g_queue_push_head (&undo->done, edit);
  forget_oldest (&undo->done);
}

/* Deletes the runs of @edit, or brings them back. In place of a deleted run, the newest other one
 * is shown, or else an untrained one like it. */
static void
toggle_deleted (TsStage *stage, const TsEdit *edit)
{
  TsRunRecord *edited = ts_stage_get_edited_run (stage);
  guint n;

  for (guint i = 0; i < edit->subjects->len; i++)
    {
      TsRunRecord *run = g_ptr_array_index (edit->subjects, i);

      run->deleted = !run->deleted;
      ts_runs_set_listed (&stage->runs, run, !run->deleted);
    }
  if (edited == NULL || !edited->deleted)
    return;

  n = ts_runs_count (&stage->runs);
  if (n > 0)
    ts_stage_want_run (stage, ts_runs_get (&stage->runs, n - 1),
                       &ts_runs_get (&stage->runs, n - 1)->snapshot->model->settings);
  else if (ts_stage_can_restart (stage))
    {
      TsPlan *plan = ts_stage_plan_restart (stage, stage->settings);

      g_clear_pointer (&plan->weights, ts_model_unref);
      ts_stage_want_new_run (stage, plan);
    }
  else
    ts_stage_want_new_run (stage, ts_plan_new (TS_PLAN_BLANK, NULL, NULL));
}

/* Settings that a run took in its stride are taken back on whichever like it is now on show. */
static gboolean
can_stay (TsStage *stage, const TsEdit *edit)
{
  const TsSnapshot *then = edit->run->snapshot;
  const TsSnapshot *now = stage->wanted->snapshot;

  return edit->run == edit->after
         && (edit->run == stage->wanted
             || (then != NULL && now != NULL && then->model->encoder == now->model->encoder
                 && ts_settings_compare (&edit->settings, stage->settings) <= TS_EFFECT_LIVE));
}

static void
go_back (TsStage *stage, const TsEdit *edit, gboolean undoes)
{
  TsRunRecord *shown = stage->run;

  if (can_stay (stage, edit))
    {
      ts_stage_set_settings (stage, &edit->settings);
      return;
    }

  ts_stage_want_run (stage, edit->run, &edit->settings);
  stage->supersedes = stage->plan != NULL && shown == edit->after
                      && ts_run_record_is_only_typed (shown)
                      && (undoes || edit->kind == TS_EDIT_WEIGHT);
  if (edit->sketch != NULL)
    ts_canvas_restore_sketch (stage->canvas, edit->sketch, edit->stroke);
  stage->runs.revision += edit->kind == TS_EDIT_POINTS;
}

static gboolean
is_opening (const TsRunRecord *run)
{
  return run->plan != NULL && ts_plan_replaces_all (run->plan);
}

static void
swap_decision (TsStage *stage, TsEdit *edit)
{
  TsRunRecord *run = g_ptr_array_index (edit->subjects, 0);
  TsDecision before = run->decision;

  run->decision = edit->decision;
  edit->decision = before;
  stage->runs.revision++;
}

static void
apply_to_subjects (TsStage *stage, TsEdit *edit)
{
  if (edit->kind == TS_EDIT_DECIDE)
    swap_decision (stage, edit);
  else if (edit->kind == TS_EDIT_RENAME)
    ts_runs_swap_name (&stage->runs, g_ptr_array_index (edit->subjects, 0), &edit->name);
  else if (edit->kind == TS_EDIT_DELETE)
    toggle_deleted (stage, edit);
}

void
ts_edit_end (TsEdit *edit, TsStage *stage, TsUndo *undo)
{
  apply_to_subjects (stage, edit);
  edit->after = g_object_ref (stage->wanted);
  undo->n_moves++;

  /* Undoing never leads back into an opening. */
  if (is_opening (edit->run))
    ts_edit_free (edit);
  else
    push (undo, edit);
  ts_stage_proceed (stage);
}

gboolean
ts_undo_can_move (const TsUndo *undo, const TsStage *stage, gboolean back)
{
  return (back ? undo->done.length : undo->undone.length) > 0 && !is_opening (stage->wanted);
}

/* What is undone must be seen to change. */
static void
show_subject (TsStage *stage, TsRunRecord *run)
{
  if (run != stage->wanted)
    ts_stage_want_run (stage, run, &run->snapshot->model->settings);
}

void
ts_undo_move (TsUndo *undo, TsStage *stage, gboolean back)
{
  g_autoptr (TsEdit) edit = NULL;
  TsEdit *reverse;

  if (!ts_undo_can_move (undo, stage, back))
    return;

  edit = g_queue_pop_head (back ? &undo->done : &undo->undone);
  reverse = ts_edit_begin (stage, edit->kind);
  apply_to_subjects (stage, edit);
  if (edit->kind < TS_EDIT_DELETE || (back && edit->run != edit->after))
    go_back (stage, edit, back);
  else if (edit->kind == TS_EDIT_DECIDE)
    show_subject (stage, g_ptr_array_index (edit->subjects, 0));

  reverse->decision = edit->decision;
  reverse->name = g_steal_pointer (&edit->name);
  g_ptr_array_extend_and_steal (reverse->subjects, g_steal_pointer (&edit->subjects));
  reverse->made_at = 0;
  undo->n_moves++;
  reverse->after = g_object_ref (stage->wanted);
  g_queue_push_head (back ? &undo->undone : &undo->done, reverse);
  ts_stage_proceed (stage);
}

static gboolean
came_to_nothing (const TsEdit *edit)
{
  return edit->after->plan != NULL && edit->after->plan->kind != TS_PLAN_BLANK;
}

void
ts_undo_abandon (TsUndo *undo, TsStage *stage)
{
  TsSettings settings = *stage->settings;

  while (undo->done.length > 0
         && (came_to_nothing (g_queue_peek_head (&undo->done))
             || (stage->run != NULL && stage->run->deleted)))
    {
      g_autoptr (TsEdit) edit = g_queue_pop_head (&undo->done);

      apply_to_subjects (stage, edit);
      settings = edit->settings;
      if (edit->sketch != NULL)
        ts_canvas_restore_sketch (stage->canvas, edit->sketch, edit->stroke);
    }
  ts_stage_abandon (stage, &settings);
  ts_stage_proceed (stage);
}
