#include "run/trials/sweep.h"

#include "base/parallel.h"
#include "base/text.h"
#include "engine/forward.h"
#include "run/prepare.h"
#include "run/trials/fold.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>
#include <math.h>

#define VALIDATION_SHARE 0.2

/* Up to this many rows, a learning curve has a point for each. */
#define FEW_ROWS 20
#define ROW_STEPS 10
#define MOST_PRODUCTS 1000

typedef struct
{
  TsSweep *sweep;
  TsJob *job;
  GMutex mutex; /* guards the rest */
  int n_begun;
  int n_done;
  GError *error;
} Work;

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE, message);
  return FALSE;
}

gboolean
ts_sweep_parse_setting (const char *name, TsSetting *setting, GError **error)
{
  for (*setting = 0; *setting < TS_N_SETTINGS; ++*setting)
    if (g_strcmp0 (name, ts_setting_get_spec (*setting)->name) == 0)
      return TRUE;

  *setting = TS_SETTING_TRAINING_ROWS;
  return g_strcmp0 (name, "rows") == 0
         || refuse (error, _ ("A sweep is over rows or over a setting, such as lambda, degree or "
                              "hidden."));
}

static const char *
get_usual_values (const TsSettings *settings, TsSetting over)
{
  static const char *const usual[TS_N_SETTINGS] = {
    [TS_SETTING_HIDDEN] = "0,1,2,4,8,16,32,64",
    [TS_SETTING_RATE] = "0.001,0.003,0.01,0.03,0.1,0.3,1,3,10",
    [TS_SETTING_MOMENTUM] = "0,0.3,0.5,0.7,0.9,0.95,0.99",
    [TS_SETTING_BATCH] = "1,4,16,64,256,all",
    [TS_SETTING_LAMBDA] = "0,0.001,0.003,0.01,0.03,0.1,0.3,1,3,10,30,100",
    [TS_SETTING_DECAY] = "0,0.001,0.01,0.03,0.1,0.3,1,3",
    [TS_SETTING_DROPOUT] = "0,0.1,0.2,0.3,0.5,0.7",
    [TS_SETTING_PRECISION] = "0.001,0.003,0.01,0.03,0.1,0.3",
    [TS_SETTING_PATIENCE] = "1,3,10,30,100",
    [TS_SETTING_VALIDATION] = "0.1,0.2,0.3,0.4,0.5",
    [TS_SETTING_TEST] = "0.1,0.2,0.3,0.4,0.5",
    [TS_SETTING_CLIP] = "0,1,2,3,5,10",
    [TS_SETTING_BINS] = "0,2,4,8,16,32",
    [TS_SETTING_EPSILON] = "0.01,0.03,0.1,0.3,1,3,10",
  };

  if (over == TS_SETTING_LAMBDA && settings->penalty == TS_PENALTY_BLEND)
    return "0.9,0.99,0.999,0.9999,0.99999,1";
  if (over == TS_SETTING_RATE && settings->optimizer == TS_OPTIMIZER_ADAM)
    return "0.0001,0.0003,0.001,0.003,0.01,0.03,0.1,0.3,1";
  return usual[over] != NULL ? usual[over] : "1,2,3,4,5,6,7,8";
}

/* Up to @last, in steps of a constant factor once there are too many to take all. */
static char *
count_up_to (gsize last)
{
  GString *values = g_string_new (NULL);
  double first = MAX (3, last / 200.0);

  for (gsize n = 1; last <= FEW_ROWS && n < last; n++)
    g_string_append_printf (values, "%zu,", n);
  for (int i = 0; last > FEW_ROWS && i < ROW_STEPS - 1; i++)
    g_string_append_printf (
        values, "%.0f,", ts_round_to_digits (first * pow (last / first, i / (ROW_STEPS - 1.0)), 2));
  g_string_append_printf (values, "%zu", last);
  return g_string_free (values, FALSE);
}

static char *
choose_values (const TsSettings *settings, TsSetting over, const TsDataset *dataset)
{
  int degree = 2;

  if (over == TS_SETTING_TRAINING_ROWS)
    return count_up_to (dataset->parts[TS_PART_TRAIN].n);
  if (over == TS_SETTING_EPOCHS)
    return count_up_to (MAX (settings->epochs, 1));
  if (ts_setting_get_choices (over) != NULL)
    return ts_setting_join_choices (over, ",");
  if (over != TS_SETTING_DEGREE)
    return g_strdup (get_usual_values (settings, over));

  while (degree < 8
         && ts_dataset_estimate_features (dataset->data, degree + 1, FALSE) <= MOST_PRODUCTS)
    degree++;
  return count_up_to (degree);
}

static double
measure_guessing (const TsDataset *dataset, const TsSettings *settings)
{
  TsRows rows = ts_dataset_get_rows (dataset, TS_PART_TRAIN);
  int n_outputs = dataset->encoder->n_outputs;
  double loss = 0;

  for (int k = 0; k < n_outputs; k++)
    {
      double mean = 0, square = 0;

      for (gsize i = 0; i < rows.n; i++)
        {
          double y = rows.y[i * n_outputs + k];

          mean += y / rows.n;
          square += y * y / rows.n;
        }
      if (settings->loss == TS_LOSS_SQUARED)
        loss += (square - mean * mean) / 2;
      else if (mean > 0 && mean < 1)
        loss -=
            mean * log (mean)
            + (settings->output_activation != TS_ACTIVATION_SOFTMAX) * (1 - mean) * log1p (-mean);
    }
  return loss;
}

static gboolean
is_sorted_by_class (const TsDataset *dataset)
{
  gsize n = dataset->parts[TS_PART_TRAIN].n;
  g_autofree gsize *early = g_new0 (gsize, dataset->encoder->n_classes + 1);
  g_autofree gsize *late = g_new0 (gsize, dataset->encoder->n_classes + 1);

  for (gsize row = 0; dataset->labels != NULL && row < n; row++)
    (row < n / 2 ? early : late)[dataset->labels[row]]++;
  for (int i = 0; i < dataset->encoder->n_classes; i++)
    if (early[i] == 0 && late[i] >= 10)
      return TRUE;
  return FALSE;
}

static TsDataset *
prepare (TsData *data, TsSettings *settings, TsJob *job, GError **error)
{
  TsPreparation preparation;

  if (!ts_recipe_resolve (settings, data, error))
    return NULL;
  preparation = ts_settings_get_preparation (settings);
  return ts_dataset_new (data, &preparation, job, error);
}

static TsDataset *
prepare_to_validate (TsSweep *sweep, TsSettings *settings, TsJob *job, GError **error)
{
  g_autoptr (TsDataset) dataset = prepare (sweep->data, settings, job, error);

  if (dataset != NULL && dataset->parts[TS_PART_VALIDATION].n == 0
      && !ts_settings_is_given (settings, TS_SETTING_VALIDATION))
    {
      sweep->holds_out = TRUE;
      ts_settings_set_value (settings, TS_SETTING_VALIDATION, VALIDATION_SHARE, NULL);
      ts_dataset_unref (dataset);
      dataset = prepare (sweep->data, settings, job, error);
    }
  if (dataset != NULL && dataset->parts[TS_PART_VALIDATION].n == 0)
    {
      refuse (error, _ ("A sweep compares training rows with validation rows, and there are none. "
                        "Hold more rows out for validation."));
      return NULL;
    }
  return g_steal_pointer (&dataset);
}

static gboolean
add_point (TsSweep *sweep, TsSettings settings, const char *value, gsize n_rows, GError **error)
{
  if (!ts_settings_set (&settings, sweep->over, value, error)
      || !ts_recipe_resolve (&settings, sweep->data, error)
      || !ts_settings_check_trainable (&settings, error))
    return FALSE;
  if (sweep->over == TS_SETTING_TRAINING_ROWS
      && (settings.training_rows == 0 ? !g_str_equal (value, "all")
                                      : (gsize) settings.training_rows > n_rows))
    {
      g_set_error (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE,
                   _ ("The numbers of rows must be from 1 to %zu, which is all the training rows."),
                   n_rows);
      return FALSE;
    }

  sweep->points[sweep->n_points++].settings = settings;
  return TRUE;
}

/* Of the values that it picks itself, it skips those that do not go with the other settings. */
static gboolean
add_points (TsSweep *sweep, const TsSettings *settings, const char *given, const TsDataset *dataset,
            GError **error)
{
  gboolean picks = given == NULL || *given == '\0';
  g_autofree char *picked = picks ? choose_values (settings, sweep->over, dataset) : NULL;
  g_auto (GStrv) values = g_strsplit (picks ? picked : given, ",", TS_SWEEP_MAX_POINTS + 1);
  gboolean applies = FALSE;

  if (g_strv_length (values) > TS_SWEEP_MAX_POINTS)
    return refuse (error, _ ("A sweep takes at most 100 values."));

  sweep->points = g_new0 (TsSweepPoint, g_strv_length (values));
  for (int i = 0; values[i] != NULL; i++)
    {
      gboolean needed = !picks || (values[i + 1] == NULL && sweep->n_points == 0);

      if (i > 0 && picks && g_str_equal (values[i], values[i - 1]))
        continue;
      if (!add_point (sweep, *settings, g_strstrip (values[i]), dataset->parts[TS_PART_TRAIN].n,
                      needed ? error : NULL)
          && needed)
        return FALSE;
    }

  for (int i = 0; i < sweep->n_points; i++)
    applies |= ts_settings_applies (&sweep->points[i].settings, sweep->over);
  return applies
         || refuse (error, _ ("With the other settings as they are, that one does nothing."));
}

TsSweep *
ts_sweep_new (TsData *data, const TsSettings *settings, TsSetting over, const char *values,
              TsJob *job, GError **error)
{
  g_autoptr (TsSweep) sweep = g_atomic_rc_box_new0 (TsSweep);
  g_autoptr (TsDataset) dataset = NULL;
  TsSettings base = *settings;

  sweep->data = ts_data_ref (data);
  sweep->over = over;
  if (over == TS_SETTING_TRAINING_ROWS)
    ts_settings_unset (&base, over);
  dataset = prepare_to_validate (sweep, &base, job, error);
  if (dataset == NULL || !add_points (sweep, &base, values, dataset, error))
    return NULL;

  sweep->guessing = measure_guessing (dataset, &base);
  sweep->sorted = over == TS_SETTING_TRAINING_ROWS && is_sorted_by_class (dataset);
  return g_steal_pointer (&sweep);
}

static void
clear_sweep (TsSweep *sweep)
{
  ts_data_unref (sweep->data);
  g_free (sweep->points);
}

TS_DEFINE_COUNTED (TsSweep, ts_sweep, clear_sweep)

static double
measure_loss (const TsSnapshot *snapshot, TsPart part)
{
  const TsModel *model = snapshot->model;
  TsRows rows = ts_dataset_get_rows (snapshot->dataset, part);

  if (snapshot->stop == TS_STOP_DIVERGED || rows.n == 0)
    return NAN;
  return ts_forward_loss (&model->network, model->weights, model->settings.loss, &rows, NULL);
}

static void
train_point (TsData *data, TsSweepPoint *point, TsJob *job, GError **error)
{
  TsOptions options = { .settings = point->settings };
  g_autoptr (TsTraining) training = NULL;
  g_autoptr (TsSnapshot) snapshot = NULL;

  ts_settings_set_value (&options.settings, TS_SETTING_THREADS, 1, NULL);
  ts_settings_set_value (&options.settings, TS_SETTING_GRADIENT_CHECK, FALSE, NULL);
  training = ts_training_prepare (data, &options, NULL, error);
  if (training == NULL)
    return;

  while (ts_training_advance (training, G_MAXINT64))
    if (ts_job_is_cancelled (job))
      return;

  snapshot = ts_training_take_snapshot (training, FALSE);
  point->train = measure_loss (snapshot, TS_PART_TRAIN);
  point->validation = measure_loss (snapshot, TS_PART_VALIDATION);
  g_atomic_int_set (&point->done, TRUE);
}

static void
train_points (gpointer data)
{
  Work *work = data;
  TsSweep *sweep = work->sweep;

  g_mutex_lock (&work->mutex);
  while (work->error == NULL
         && ts_job_report (work->job, (double) work->n_done / sweep->n_points, &work->error)
         && work->n_begun < sweep->n_points)
    {
      TsSweepPoint *point = &sweep->points[work->n_begun++];
      g_autoptr (GError) error = NULL;

      g_mutex_unlock (&work->mutex);
      train_point (sweep->data, point, work->job, &error);
      g_mutex_lock (&work->mutex);
      work->n_done++;
      if (work->error == NULL)
        work->error = g_steal_pointer (&error);
    }
  g_mutex_unlock (&work->mutex);
}

gboolean
ts_sweep_run (TsSweep *sweep, TsJob *job, GError **error)
{
  Work work = { sweep, job };

  g_mutex_init (&work.mutex);
  ts_parallel_repeat (MIN (ts_fold_count_threads (&sweep->points[0].settings), sweep->n_points),
                      train_points, &work);
  g_mutex_clear (&work.mutex);
  if (work.error != NULL)
    g_propagate_error (error, work.error);
  return work.error == NULL;
}

double
ts_sweep_get_loss (const TsSweep *sweep, int index, TsPart part)
{
  const TsSweepPoint *point = &sweep->points[index];

  if (!g_atomic_int_get (&point->done))
    return NAN;
  return part == TS_PART_TRAIN ? point->train : point->validation;
}
