#include "run/scores.h"

#include "base/display.h"
#include "model/score.h"

/* A confusion matrix grows with the square of the classes, and every run would carry two. */
#define MOST_CLASSES_IN_CONFUSION 20
#define ID_LENGTH 12

static void
add_text (GChecksum *checksum, const char *text)
{
  g_checksum_update (checksum, (const guchar *) text, (gssize) strlen (text) + 1);
}

static json_t *
identify_rows (const TsDataset *dataset, TsPart part)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  const TsEncoder *encoder = dataset->encoder;
  TsSpan span = dataset->parts[part];

  add_text (checksum,
            ts_table_get_fingerprint (ts_dataset_get_source (dataset, span.first)->table));
  add_text (checksum, ts_task_get_name (encoder->task));
  for (int i = 0; i < encoder->n_targets; i++)
    add_text (checksum, encoder->targets[i].name);
  g_checksum_update (checksum, (const guchar *) (dataset->table_rows + span.first),
                     (gssize) (span.n * sizeof *dataset->table_rows));
  return json_stringn (g_checksum_get_string (checksum), ID_LENGTH);
}

json_t *
ts_scores_new (const TsModel *model, const TsDataset *dataset, TsJob *job)
{
  g_autoptr (json_t) scores = json_object ();

  for (TsPart part = TS_PART_VALIDATION; part <= TS_PART_TEST; part++)
    {
      g_autoptr (TsScore) score = ts_score_new (model, dataset, part, job);
      json_t *json;

      if (score != NULL && score->n_classes > MOST_CLASSES_IN_CONFUSION)
        g_clear_pointer (&score->confusion, g_free);
      json = ts_score_to_json (score);
      if (score != NULL)
        json_object_set_new (json, "rows_id", identify_rows (dataset, part));
      json_object_set_new (scores, ts_part_get_name (part), json);
    }
  return ts_job_is_cancelled (job) ? NULL : g_steal_pointer (&scores);
}

double
ts_scores_get_headline (const json_t *score)
{
  const json_t *r2 = json_object_get (score, "r2");

  return ts_json_get_number (r2 != NULL ? r2 : json_object_get (score, "accuracy"));
}

char *
ts_scores_format (const json_t *score)
{
  g_autofree char *ratio = ts_display_ratio (ts_scores_get_headline (score));

  return json_object_get (score, "r2") != NULL
             ? g_strconcat ("R² ", ratio, NULL)
             : ts_display_percent (ts_scores_get_headline (score));
}

gboolean
ts_scores_differ_in_rows (const json_t *a, const json_t *b)
{
  return json_is_object (a) && json_is_object (b)
         && !json_equal (json_object_get (a, "rows_id"), json_object_get (b, "rows_id"));
}
