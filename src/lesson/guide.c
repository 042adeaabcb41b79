#include "lesson/guide.h"

#include "base/worker.h"
#include "document/player.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

struct _TsGuide
{
  GObject parent_instance;

  TsDocument *document;
  TsWorker *worker;
  guint idle;

  TsLesson *lesson;
  guint index;
  TsGuideState state;
  char *refutation;
  TsSweep *sweep; /* the last one made in this step */

  const TsSetup *setup; /* that was last applied */
  TsSource *source;     /* made for that opening alone, so that its arrival can be told */
  guint opening;        /* the document's count when it arrived */
  guint n_edits;        /* the document's count when the step was ready */
  gboolean owes_weights;
  gboolean owes_views;
  gboolean demonstrates;
  guint n_moves_made;
};

G_DEFINE_FINAL_TYPE (TsGuide, ts_guide, G_TYPE_OBJECT)

typedef struct
{
  TsLesson *lesson; /* keeps the step alive */
  const TsLessonStep *step;
  TsScene *scene;
  guint n_edits;
  char *refutation;
  TsGuideState state;
} Check;

TsLesson *
ts_guide_get_lesson (TsGuide *self)
{
  return self->lesson;
}

guint
ts_guide_get_index (TsGuide *self)
{
  return self->index;
}

const TsLessonStep *
ts_guide_get_step (TsGuide *self)
{
  return self->lesson != NULL ? g_ptr_array_index (self->lesson->steps, self->index) : NULL;
}

TsGuideState
ts_guide_get_state (TsGuide *self)
{
  return self->state;
}

const char *
ts_guide_get_refutation (TsGuide *self)
{
  return self->refutation;
}

static void
set_state (TsGuide *self, TsGuideState state)
{
  if (state == self->state)
    return;
  self->state = state;
  g_signal_emit_by_name (self, "changed");
}

/* Noticing. */

static void
free_check (gpointer data)
{
  Check *check = data;

  ts_lesson_unref (check->lesson);
  ts_scene_free (check->scene);
  g_free (check->refutation);
  g_free (check);
}

static gpointer
judge (gpointer data, TsJob *job, GError **error)
{
  Check *check = data;

  check->state = TS_GUIDE_WAITING;
  check->refutation = ts_scene_refute (check->scene, check->step->until, job);
  if (check->refutation != NULL)
    return check;

  check->refutation = ts_scene_refute (check->scene, check->step->expect, job);
  check->state = check->refutation != NULL ? TS_GUIDE_DIFFERENT : TS_GUIDE_DONE;
  return check;
}

/* A built-in exercise can be had again at any time, and so can any lesson's untouched setup.
 * Leaving those need not ask about saving. */
static gboolean
holds_only_exercises (TsGuide *self)
{
  GListModel *runs = ts_document_get_runs (self->document);
  gboolean untouched = self->state == TS_GUIDE_PREPARING && g_list_model_get_n_items (runs) <= 1
                       && ts_document_get_epoch (self->document) == 0;

  for (guint i = 0; i < g_list_model_get_n_items (runs); i++)
    {
      g_autoptr (TsRunRecord) run = g_list_model_get_item (runs, i);

      if (run->snapshot->origin->source != self->source || run->given_name != NULL)
        return FALSE;
    }
  return self->source != NULL && (self->lesson->name != NULL || untouched)
         && ts_document_get_path (self->document) == NULL
         && ts_document_get_sketch (self->document) == NULL;
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  TsGuide *self = owner;
  Check *check = request;

  g_free (self->refutation);
  self->refutation = g_steal_pointer (&check->refutation);
  if (self->state == TS_GUIDE_PREPARING)
    self->n_edits = check->n_edits;

  /* Marking is itself a change, and would bring on the next check for ever. */
  if (ts_document_is_modified (self->document) && holds_only_exercises (self))
    ts_document_mark_saved (self->document, NULL, NULL, ts_document_get_revision (self->document));
  set_state (self, check->state);
}

static const TsWorkerClass worker_class = { judge, deliver, free_check };

static void
note_places (TsGuide *self, TsScene *scene, const GPtrArray *claims)
{
  for (guint i = 0; i < claims->len; i++)
    {
      const char *place = ts_claim_get_place (g_ptr_array_index (claims, i));
      gboolean showing = FALSE;

      if (place != NULL)
        g_signal_emit_by_name (self, "is-showing", place, &showing);
      if (showing)
        g_ptr_array_add (scene->showing, g_strdup (place));
    }
}

static void
start_check (TsGuide *self, const TsLessonStep *step)
{
  Check *check = g_new0 (Check, 1);

  *check = (Check){ ts_lesson_ref (self->lesson), step, ts_scene_new (self->document, self->sweep),
                    ts_document_count_edits (self->document) };
  note_places (self, check->scene, step->until);
  note_places (self, check->scene, step->expect);
  ts_worker_submit (self->worker, check);
}

/* Acting. */

static void
report (TsGuide *self, const GError *error)
{
  if (error == NULL)
    return;
  self->demonstrates = FALSE;
  g_signal_emit_by_name (self->document, "problem", _ ("Could Not Set Up the Step"),
                         error->message);
}

static void
set_weights (TsGuide *self, GBytes *weights, GError **error)
{
  TsModel *model = ts_document_get_model (self->document);
  gsize n_given = g_bytes_get_size (weights) / sizeof (float);
  g_autoptr (TsModel) start = NULL;

  if (n_given != model->network.n_parameters)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("The number of weights and biases is %zu in the network, but %zu in the "
                      "lesson."),
                   model->network.n_parameters, n_given);
      return;
    }

  start = ts_model_derive (model, NULL, weights);
  ts_document_begin_run (self->document, ts_document_get_settings (self->document), start);
}

static void
make_move (TsGuide *self, const TsMove *move, GError **error)
{
  TsDocument *document = self->document;

  if (move->kind == TS_MOVE_SET)
    {
      for (char **word = move->words; *word != NULL; word += 2)
        if (!ts_document_set_option (document, word[0] + strlen ("--"), word[1], error))
          return;
    }
  else if (move->kind == TS_MOVE_WEIGHTS)
    set_weights (self, move->weights, error);
  else if (move->kind == TS_MOVE_BEST)
    ts_document_show_checkpoint (document, ts_document_get_snapshot (document)->best);
  else if (move->kind == TS_MOVE_SWEEP)
    g_signal_emit_by_name (self, "sweep", move->words[0]);
  else if (move->kind != TS_MOVE_TRAIN)
    g_signal_emit_by_name (self, move->kind == TS_MOVE_SHOW ? "show" : "press", move->words[0]);
  else if (ts_document_get_stop (document) == TS_STOP_NONE
           || ts_settings_compare (ts_document_get_settings (document),
                                   &ts_document_get_model (document)->settings)
                  != TS_EFFECT_NONE)
    ts_document_set_playing (document, TRUE);
}

/* Points that were drawn on the step's data still count as that. */
static gboolean
has_own_data (TsGuide *self)
{
  TsData *data = ts_document_get_data (self->document);
  guint opening = ts_document_count_openings (self->document);

  if (data != NULL && data->source == self->source)
    self->opening = opening;
  return data != NULL
         && (self->source == NULL || data->source == self->source
             || (self->opening > 0 && ts_document_get_sketch (self->document) != NULL
                 && self->opening == opening));
}

/* Does the next thing that is due. Each waits until the document has answered the last. */
static void
proceed (gpointer data)
{
  TsGuide *self = data;
  const TsLessonStep *step = ts_guide_get_step (self);
  g_autoptr (GError) error = NULL;

  self->idle = 0;
  if (step == NULL || self->state == TS_GUIDE_DONE || !ts_document_is_at_rest (self->document))
    return;

  if (!has_own_data (self))
    {
      self->demonstrates = FALSE;
      set_state (self, TS_GUIDE_ASTRAY);
      return;
    }

  if (self->owes_weights)
    {
      self->owes_weights = FALSE;
      set_weights (self, self->setup->weights, &error);
    }
  else if (self->owes_views)
    {
      self->owes_views = FALSE;
      for (guint i = 0; i < step->show->len; i++)
        g_signal_emit_by_name (self, "show", g_ptr_array_index (step->show, i));
    }
  else if (self->demonstrates && self->n_moves_made < step->moves->len)
    make_move (self, g_ptr_array_index (step->moves, self->n_moves_made++), &error);
  else
    {
      start_check (self, step);
      return;
    }
  report (self, error);
  ts_guide_look (self);
}

void
ts_guide_look (TsGuide *self)
{
  if (self->lesson == NULL)
    return;

  /* The student may set off before the first look has been taken. */
  if (self->state == TS_GUIDE_PREPARING && ts_document_is_playing (self->document))
    set_state (self, TS_GUIDE_WAITING);
  if (self->idle == 0)
    self->idle = g_idle_add_once (proceed, self);
}

void
ts_guide_note_sweep (TsGuide *self, TsSweep *sweep)
{
  if (self->lesson == NULL)
    return;
  ts_set_counted (&self->sweep, sweep, ts_sweep);
  ts_guide_look (self);
}

static void
set_up (TsGuide *self, const TsSetup *setup, gboolean afresh)
{
  TsData *data = ts_document_get_data (self->document);
  g_autoptr (GError) error = NULL;
  gboolean stays = !afresh && self->setup != NULL && self->setup->source == setup->source
                   && data != NULL && data->source == self->source
                   && !ts_document_is_busy (self->document)
                   && ts_data_options_equal (&data->options, &setup->options.data);

  self->setup = setup;
  self->owes_weights = setup->weights != NULL;
  ts_document_set_pace (self->document, setup->pace);
  g_signal_emit_by_name (self, "rewind");
  if (stays)
    {
      TsSettings settings = setup->options.settings;

      if (ts_recipe_resolve (&settings, data, &error))
        ts_document_begin_run (self->document, &settings, NULL);
      report (self, error);
      return;
    }

  g_clear_pointer (&self->source, ts_source_unref);
  self->source = setup->source->text != NULL ? ts_lesson_create_source (
                     setup->source->title, setup->source->text, &setup->options.data)
                                             : ts_source_new (setup->source->location);
  self->opening = 0;
  ts_document_open_with (self->document, self->source, &setup->options);
}

/* Setting it up again would only leave an empty run behind. */
static gboolean
is_untouched (TsGuide *self)
{
  TsSnapshot *snapshot = ts_document_get_snapshot (self->document);

  return self->state == TS_GUIDE_WAITING && ts_document_is_at_rest (self->document)
         && has_own_data (self) && self->n_edits == ts_document_count_edits (self->document)
         && snapshot != NULL && snapshot->model->weights == snapshot->start->weights;
}

static void
enter (TsGuide *self, guint index, TsGuideState state)
{
  gboolean again = index == self->index;
  gboolean ready = state == TS_GUIDE_DOING && is_untouched (self);
  const TsLessonStep *step = g_ptr_array_index (self->lesson->steps, index);

  ts_worker_cancel (self->worker);
  g_clear_pointer (&self->refutation, g_free);
  g_clear_pointer (&self->sweep, ts_sweep_unref);
  self->index = index;
  self->state = state;
  self->owes_views = TRUE;
  self->demonstrates = state == TS_GUIDE_DOING;
  self->n_moves_made = 0;
  if (step->setup != NULL && !ready
      && (step->sets_up || step->setup != self->setup || (again && !self->demonstrates)))
    set_up (self, step->setup, step->setup->opens && !again);
  g_signal_emit_by_name (self, "changed");
  ts_guide_look (self);
}

void
ts_guide_go (TsGuide *self, guint index)
{
  if (self->lesson != NULL && index < self->lesson->steps->len)
    enter (self, index, TS_GUIDE_PREPARING);
}

void
ts_guide_demonstrate (TsGuide *self)
{
  enter (self, self->index, TS_GUIDE_DOING);
}

void
ts_guide_open (TsGuide *self, TsLesson *lesson)
{
  ts_worker_cancel (self->worker);
  if (self->setup != NULL)
    ts_document_set_pace (self->document, TS_PACE_AUTOMATIC);
  self->setup = NULL;
  self->owes_weights = FALSE;
  self->index = 0;
  g_clear_pointer (&self->source, ts_source_unref);
  ts_set_counted (&self->lesson, lesson, ts_lesson);
  if (lesson != NULL)
    ts_guide_go (self, 0);
  else
    g_signal_emit_by_name (self, "changed");
}

static void
ts_guide_finalize (GObject *object)
{
  TsGuide *self = TS_GUIDE (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  ts_worker_free (self->worker);
  g_clear_pointer (&self->lesson, ts_lesson_unref);
  g_clear_pointer (&self->source, ts_source_unref);
  g_clear_pointer (&self->sweep, ts_sweep_unref);
  g_free (self->refutation);
  g_object_unref (self->document);
  G_OBJECT_CLASS (ts_guide_parent_class)->finalize (object);
}

static void
add_signal (const char *name, GType returned, guint n_strings)
{
  g_signal_new (name, TS_TYPE_GUIDE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, returned, n_strings,
                G_TYPE_STRING);
}

static void
ts_guide_class_init (TsGuideClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_guide_finalize;
  add_signal ("changed", G_TYPE_NONE, 0);
  add_signal ("rewind", G_TYPE_NONE, 0);
  add_signal ("show", G_TYPE_NONE, 1);
  add_signal ("press", G_TYPE_NONE, 1);
  add_signal ("sweep", G_TYPE_NONE, 1);
  add_signal ("is-showing", G_TYPE_BOOLEAN, 1);
}

static void
ts_guide_init (TsGuide *self)
{
  self->worker = ts_worker_new (&worker_class, self);
}

TsGuide *
ts_guide_new (TsDocument *document)
{
  TsGuide *self = g_object_new (TS_TYPE_GUIDE, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (ts_guide_look), self,
                           G_CONNECT_SWAPPED);
  return self;
}
