#include "document/earlier-runs.h"

#include "settings/edits.h"

#include <glib/gi18n.h>

#define MAX_RUNS 6
#define MAX_BYTES ((gsize) 256 << 20)
#define MAX_NAMED_SETTINGS 2

static void
free_run (gpointer data)
{
  TsEarlierRun *run = data;

  g_free (run->name);
  ts_snapshot_unref (run->snapshot);
  g_free (run);
}

GPtrArray *
ts_earlier_runs_new (void)
{
  return g_ptr_array_new_with_free_func (free_run);
}

static TsEarlierRun *
get_run (GPtrArray *runs, guint index)
{
  return g_ptr_array_index (runs, index);
}

/* Its start, its best and its latest moment, and a dataset that only it may be holding. */
static gsize
measure (const TsSnapshot *snapshot, const TsSnapshot *current)
{
  const TsDataset *dataset = snapshot->dataset;
  gsize bytes = 3 * g_bytes_get_size (snapshot->model->weight_bytes);

  if (snapshot->latest != NULL)
    bytes += 2 * ts_checkpoint_measure (snapshot->latest);
  if (dataset != current->dataset)
    bytes += dataset->n_rows * dataset->encoder->n_features * sizeof (float);
  return bytes;
}

static void
drop_oldest (GPtrArray *runs, const TsSnapshot *current)
{
  gsize bytes = 0;
  guint kept = 0;

  for (; kept < MIN (runs->len, MAX_RUNS); kept++)
    {
      bytes += measure (get_run (runs, runs->len - 1 - kept)->snapshot, current);
      if (kept > 0 && bytes > MAX_BYTES)
        break;
    }
  g_ptr_array_remove_range (runs, 0, runs->len - kept);
}

static gboolean
retraces (const TsSnapshot *longer, const TsSnapshot *shorter)
{
  return longer->repeatable && shorter->repeatable && longer->epoch >= shorter->epoch
         && ts_settings_compare (&longer->model->settings, &shorter->model->settings)
                == TS_EFFECT_NONE;
}

static void
add (GPtrArray *runs, const TsSnapshot *finished, const TsSnapshot *current)
{
  TsEarlierRun *run = g_new0 (TsEarlierRun, 1);

  for (guint i = runs->len; i > 0; i--)
    if (retraces (finished, get_run (runs, i - 1)->snapshot))
      g_ptr_array_remove_index (runs, i - 1);

  run->snapshot = ts_snapshot_shrink (finished);
  g_ptr_array_add (runs, run);
  drop_oldest (runs, current);
}

static void
remove_snapshot (GPtrArray *runs, const TsSnapshot *snapshot)
{
  for (guint i = runs->len; i > 0; i--)
    if (get_run (runs, i - 1)->snapshot == snapshot)
      g_ptr_array_remove_index (runs, i - 1);
}

/* What merely follows from another choice does not count. */
static gboolean
sets_apart (TsSetting setting, const TsSettings *own, const TsSettings *other)
{
  int n_given = ts_settings_is_given (own, setting) + ts_settings_is_given (other, setting);

  return n_given >= (own->recipe == other->recipe ? 1 : 2) && ts_settings_applies (own, setting)
         && ts_settings_differ (own, other, setting);
}

static const TsSettings *
find_contrast (GPtrArray *runs, TsSetting setting, const TsSettings *own, const TsSettings *current)
{
  for (guint i = 0; i <= runs->len; i++)
    {
      const TsSettings *other =
          i < runs->len ? &get_run (runs, i)->snapshot->model->settings : current;

      if (setting == TS_SETTING_RECIPE ? own->recipe != other->recipe
                                       : sets_apart (setting, own, other))
        return other;
    }
  return NULL;
}

static char *
describe_contrasts (GPtrArray *runs, const TsSettings *own, const TsSettings *current)
{
  TsSettings foil = *own;
  int n = 0;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS && n < MAX_NAMED_SETTINGS; setting++)
    {
      const TsSettings *other = find_contrast (runs, setting, own, current);

      if (other != NULL && setting != TS_SETTING_RECIPE)
        {
          ts_settings_take (&foil, setting, other);
          n++;
        }
    }
  return n > 0 ? ts_settings_describe_change (&foil, own) : NULL;
}

static char *
create_name (GPtrArray *runs, const TsSettings *own, const TsSettings *current)
{
  const char *recipe = _ (ts_recipe_describe (own->recipe)->label);
  g_autofree char *contrasts = describe_contrasts (runs, own, current);

  if (find_contrast (runs, TS_SETTING_RECIPE, own, current) == NULL)
    return contrasts != NULL ? g_steal_pointer (&contrasts) : g_strdup (_ ("Earlier run"));
  return contrasts != NULL ? g_strdup_printf ("%s · %s", recipe, contrasts) : g_strdup (recipe);
}

void
ts_earlier_runs_rename (GPtrArray *runs, const TsSettings *current)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < runs->len; i++)
    {
      TsEarlierRun *run = get_run (runs, i);
      char *name = create_name (runs, &run->snapshot->model->settings, current);
      int uses = 1;

      for (guint j = 0; j < names->len; j++)
        uses += g_str_equal (name, g_ptr_array_index (names, j));
      g_ptr_array_add (names, name);

      g_free (run->name);
      run->name = uses > 1 ? g_strdup_printf ("%s (%d)", name, uses) : g_strdup (name);
    }
}

/* It was trained, or has hand-made weights that do not live on in @next. */
static gboolean
is_worth_keeping (const TsSnapshot *finished, const TsSnapshot *next)
{
  return finished->epoch > 0
         || (!finished->repeatable
             && !g_bytes_equal (finished->model->weight_bytes, next->model->weight_bytes));
}

void
ts_earlier_runs_follow (GPtrArray *runs, const TsPlan *plan, const TsSnapshot *finished,
                        const TsSnapshot *next)
{
  if (!ts_plan_keeps_data (plan))
    {
      g_ptr_array_set_size (runs, 0);
      return;
    }

  remove_snapshot (runs, plan->snapshot);
  if (is_worth_keeping (finished, next))
    add (runs, finished, next);
  ts_earlier_runs_rename (runs, &next->model->settings);
}
