#include "analysis/pictures/album.h"

#include "analysis/evaluate/answer.h"
#include "base/display.h"

#include <glib/gi18n.h>

#define ROWS_AT_ONCE 256

static void
clear (TsAlbum *album)
{
  ts_dataset_unref (album->dataset);
  g_ptr_array_unref (album->lanes);
  g_free (album->summary);
}

TS_DEFINE_COUNTED (TsAlbum, ts_album, clear)

static TsAlbum *
create (TsDataset *dataset, int n_lanes, gboolean has_verdicts)
{
  TsAlbum *album = g_atomic_rc_box_new0 (TsAlbum);

  album->dataset = ts_dataset_ref (dataset);
  album->has_verdicts = has_verdicts;
  album->lanes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (int lane = 0; lane < n_lanes; lane++)
    g_ptr_array_add (album->lanes, g_array_new (FALSE, FALSE, sizeof (TsAlbumItem)));
  return album;
}

static void
add (TsAlbum *album, int lane, TsAlbumItem item)
{
  g_array_append_val (album->lanes->pdata[lane], item);
}

static int
compare_confidence (gconstpointer a, gconstpointer b)
{
  float first = ((const TsAlbumItem *) a)->verdict.confidence;
  float second = ((const TsAlbumItem *) b)->verdict.confidence;

  return (first < second) - (first > second);
}

static char *
count_pictures (gsize n)
{
  return g_strdup_printf (ngettext ("%'zu picture", "%'zu pictures", n), n);
}

TsAlbum *
ts_album_new (TsDataset *dataset)
{
  TsAlbum *album =
      create (dataset, dataset->labels != NULL ? dataset->encoder->n_classes : 1, FALSE);

  for (gsize row = 0; row < dataset->n_rows; row++)
    add (album, dataset->labels != NULL ? dataset->labels[row] : 0, (TsAlbumItem){ row });
  album->summary = count_pictures (dataset->n_rows);
  return album;
}

TsAlbum *
ts_album_new_mistakes (const TsModel *model, TsDataset *dataset, TsPart part, TsJob *job)
{
  g_autoptr (TsAlbum) album = create (dataset, 1, TRUE);
  gsize n_answers = ts_model_count_answers (model);
  g_autofree double *answers = g_new (double, n_answers *ROWS_AT_ONCE);
  TsSpan span = dataset->parts[part];

  for (gsize first = span.first; first < span.first + span.n; first += ROWS_AT_ONCE)
    {
      gsize n = MIN (ROWS_AT_ONCE, span.first + span.n - first);

      if (ts_job_is_cancelled (job))
        return NULL;
      ts_model_predict (model, dataset->x + first * dataset->encoder->n_features, n, answers);
      for (gsize i = 0; i < n; i++)
        {
          const double *chances = answers + i * n_answers;
          int predicted = ts_model_pick_class (model, chances);

          if (predicted != dataset->labels[first + i])
            add (album, 0, (TsAlbumItem){ first + i, { predicted, (float) chances[predicted] } });
        }
    }
  g_array_sort (album->lanes->pdata[0], compare_confidence);
  album->summary = g_strdup_printf (_ ("%'zu of %'zu wrong (actual → predicted)"),
                                    (gsize) ts_album_count_items (album, 0), span.n);
  return g_steal_pointer (&album);
}

TsAlbum *
ts_album_new_cell (const TsEvaluation *evaluation, int actual, int predicted)
{
  TsAlbum *album = create (evaluation->dataset, 1, TRUE);
  TsSpan span = album->dataset->parts[evaluation->part];

  for (gsize i = 0; i < span.n; i++)
    if (album->dataset->labels[span.first + i] == actual
        && ts_evaluation_get_verdict (evaluation, i).predicted == predicted)
      add (album, 0, (TsAlbumItem){ span.first + i, ts_evaluation_get_verdict (evaluation, i) });
  g_array_sort (album->lanes->pdata[0], compare_confidence);
  album->summary = count_pictures (ts_album_count_items (album, 0));
  return album;
}

gssize
ts_album_count_items (const TsAlbum *album, int lane)
{
  return lane >= 0 && lane < (int) album->lanes->len ? ((GArray *) album->lanes->pdata[lane])->len
                                                     : 0;
}

const TsAlbumItem *
ts_album_get_item (const TsAlbum *album, int lane, gssize index)
{
  if (index < 0 || index >= ts_album_count_items (album, lane))
    return NULL;
  return &g_array_index ((GArray *) album->lanes->pdata[lane], TsAlbumItem, index);
}

char *
ts_album_describe_item (const TsAlbum *album, const TsAlbumItem *item)
{
  g_autofree char *truth = ts_answer_describe_truth (album->dataset, item->row);
  g_autofree char *confidence = ts_display_percent (item->verdict.confidence);

  if (!album->has_verdicts)
    return g_steal_pointer (&truth);
  /* Translators: a sentence on what the data says, then a class and its probability. */
  return g_strdup_printf (_ ("%s\nThe network says %s (%s)."), truth,
                          album->dataset->encoder->classes[item->verdict.predicted], confidence);
}
