#include "analysis/explain/crowd.h"

#define MAX_ROWS 20000
#define MIN_ROWS 100
#define MAX_FEATURES 2000000

/* SplitMix64's finaliser, with the row's number kept in the lower half. */
static guint64
draw_lot (guint32 row)
{
  guint64 bits = (row + G_GUINT64_CONSTANT (1)) * 0x9e3779b97f4a7c15U;

  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return (bits >> 32 << 32) | row;
}

static int
compare_lots (gconstpointer a, gconstpointer b)
{
  guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;

  return (first > second) - (first < second);
}

/* The lowest lots, rising: about twice as many as are @wanted, to spare sorting the rest. */
static GArray *
draw_lots (TsRowSet rows, gsize wanted)
{
  GArray *lots = g_array_new (FALSE, FALSE, sizeof (guint64));
  double limit = 0x1p64 * 2 * (double) wanted / (double) rows.n;

  for (gsize i = 0; i < rows.n; i++)
    {
      guint64 lot = draw_lot (ts_row_set_get (rows, i));

      if ((double) lot <= limit)
        g_array_append_val (lots, lot);
    }
  g_array_sort (lots, compare_lots);
  return lots;
}

TsCrowd *
ts_crowd_new (const TsBinding *binding, const TsTable *table, TsRowSet rows)
{
  TsEncoder *encoder = binding->encoder;
  gsize wanted = CLAMP (MAX_FEATURES / encoder->n_features, MIN_ROWS, MAX_ROWS);
  g_autoptr (GArray) lots = draw_lots (rows, wanted);
  TsCrowd *crowd = g_atomic_rc_box_new (TsCrowd);
  TsCursor cursor = { table };

  crowd->encoder = ts_encoder_ref (encoder);
  crowd->n_rows = MIN (wanted, lots->len);
  crowd->n_all_rows = rows.n;
  crowd->records = g_new (double, crowd->n_rows * encoder->n_inputs);
  crowd->x = g_new (float, crowd->n_rows * encoder->n_features);
  for (gsize i = 0; i < crowd->n_rows; i++)
    {
      double *record = crowd->records + i * encoder->n_inputs;
      guint32 row = (guint32) g_array_index (lots, guint64, i);

      ts_binding_read (binding, ts_cursor_seek (&cursor, row), NULL, record);
      ts_encoder_encode (encoder, record, crowd->x + i * encoder->n_features);
    }
  return crowd;
}

TsCrowd *
ts_crowd_new_for_dataset (const TsDataset *dataset)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (TsPart part = 0; part < TS_N_PARTS; part++)
    if (dataset->outside[part] == NULL)
      g_array_append_vals (rows, dataset->table_rows + dataset->parts[part].first,
                           dataset->parts[part].n);
  return ts_crowd_new (dataset->binding, dataset->table,
                       (TsRowSet){ &g_array_index (rows, guint32, 0), rows->len });
}

static void
clear_crowd (TsCrowd *crowd)
{
  ts_encoder_unref (crowd->encoder);
  g_free (crowd->records);
  g_free (crowd->x);
}

TS_DEFINE_COUNTED (TsCrowd, ts_crowd, clear_crowd)

gsize
ts_crowd_afford (const TsCrowd *crowd, double budget, double cost, gsize least)
{
  return (gsize) fmin ((double) crowd->n_rows, fmax (budget / cost, (double) least));
}
