#include "dataset/encoding/explain.h"
#include "dataset/encoding/sample.h"
#include "support/reading.h"

#include <math.h>

static const TsPreparation careful = {
  .scale = TRUE,
  .gap_inputs = TRUE,
  .tame_outliers = TRUE,
  .log_inputs = TRUE,
  .average_rare_levels = TRUE,
};

static char *
list_features (const TsDataset *dataset)
{
  GString *names = g_string_new (NULL);

  for (int i = 0; i < dataset->encoder->n_features; i++)
    {
      g_autofree char *name = ts_encoder_dup_feature_name (dataset->encoder, i);

      g_string_append_printf (names, "%s%s", i > 0 ? "|" : "", name);
    }
  return g_string_free (names, FALSE);
}

static void
assert_features (const TsDataset *dataset, const char *expected)
{
  g_autofree char *names = list_features (dataset);

  g_assert_cmpstr (names, ==, expected);
}

static void
assert_encodes (const TsDataset *dataset, double value, int n, const double *expected)
{
  g_autofree float *features = g_new (float, n);

  g_assert_cmpint (dataset->encoder->n_features, ==, n);
  ts_encoder_encode (dataset->encoder, &value, features);
  for (int i = 0; i < n; i++)
    g_assert_cmpfloat_with_epsilon (features[i], expected[i], 1e-6);
}

static void
assert_explained (const TsDataset *dataset, int column, const char *setting)
{
  g_autoptr (TsWarnings) notes = ts_dataset_explain_encoding (dataset, column);

  g_assert_cmpuint (notes->n, ==, 1);
  g_assert_cmpstr (notes->items[0].remedy.option, ==, setting);
  assert_contains (notes->items[0].text, dataset->data->columns[column].name);
}

/* The ramps over 0…2 and 2…8 have the means 0.7 and 4/15. */
static void
test_bins (void)
{
  const char *text = "x,y\n0,.5\n1,.1\n2,.2\n4,.3\n8,.4\n";
  g_autoptr (TsDataset) dataset = prepare (text, NULL, (TsPreparation){ .bins = 2 });
  g_autoptr (TsDataset) tied =
      prepare ("x,y\n0,.5\n1,.1\n0,.2\n1,.3\n", NULL, (TsPreparation){ .bins = 8 });

  assert_features (dataset, "x|x = 0…2|x = 2…8");
  assert_encodes (dataset, -3, 3, (double[]){ -3, -0.7, -4 / 15.0 });
  assert_encodes (dataset, 1, 3, (double[]){ 1, -0.2, -4 / 15.0 });
  assert_encodes (dataset, 5, 3, (double[]){ 5, 0.3, 0.5 - 4 / 15.0 });
  assert_encodes (dataset, 99, 3, (double[]){ 99, 0.3, 11 / 15.0 });
  assert_explained (dataset, 0, "bins");
  assert_features (tied, "x");
}

static void
test_gaps (void)
{
  const char *text = "x,y\n1.5,.5\n,.1\n2.5,.2\n6.5,.3\n";
  g_autoptr (TsDataset) marked = prepare (text, NULL, (TsPreparation){ .gap_inputs = TRUE });
  g_autoptr (TsDataset) plain = prepare (text, NULL, (TsPreparation){ 0 });

  assert_features (marked, "x|x = (missing)");
  assert_encodes (marked, NAN, 2, (double[]){ 2.5, 1 });
  assert_encodes (marked, 2.5, 2, (double[]){ 2.5, 0 });
  assert_explained (marked, 0, "gap-inputs");
  assert_features (plain, "x");
}

static double
draw_normal (GRand *random)
{
  return sqrt (-2 * log (1 - g_rand_double (random))) * sin (2 * G_PI * g_rand_double (random));
}

typedef enum
{
  NORMAL,
  UNIFORM,
  EXPONENTIAL,
  COUNT,
  SPARSE,
  SKEWED,
  WIDE,
  WIDE_AND_SIGNED,
  N_SHAPES,
} Shape;

static double
draw (GRand *random, Shape shape)
{
  double normal = draw_normal (random), uniform = g_rand_double (random);

  return (double[]){
    normal,
    100 * uniform,
    -log (1 - uniform),
    floor (-log (1 - uniform)),
    uniform < 0.9 ? 0 : exp (normal),
    exp (0.7 * normal),
    exp (2.5 * normal),
    copysign (pow (10, 6 * uniform), normal),
  }[shape];
}

/* @odd, unless it is NULL, stands in row number @odd_row. */
static char *
draw_table (guint32 seed, Shape shape, int n_rows, int odd_row, const char *odd)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *text = g_string_new ("x,y\n");

  for (int row = 0; row < n_rows; row++)
    if (odd != NULL && row == odd_row)
      g_string_append_printf (text, "%s\n", odd);
    else
      {
        double x = draw (random, shape);

        g_string_append_printf (text, "%.6g,%.4f\n", x, g_rand_double (random));
      }
  return g_string_free (text, FALSE);
}

static void
test_shapes (void)
{
  int n_false_alarms = 0;

  for (guint32 seed = 0; seed < 10; seed++)
    for (Shape shape = 0; shape < N_SHAPES; shape++)
      {
        g_autofree char *text = draw_table (seed, shape, 300 + 100 * (int) seed, 0, NULL);
        g_autoptr (TsDataset) dataset = prepare (text, "numeric=x", careful);

        assert_features (dataset, shape >= WIDE ? "x|log(x)" : "x");
        n_false_alarms += dataset->wild_values->len > 0;
      }
  g_assert_cmpint (n_false_alarms, <=, 1);
}

/* Over this span the logarithm has to earn its place. */
static void
test_telling_logarithm (void)
{
  for (int kind = 0; kind < 3; kind++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (1);
      g_autoptr (GString) text = g_string_new ("x,y\n");
      g_autoptr (TsDataset) dataset = NULL;

      for (int row = 0; row < 1000; row++)
        {
          double u = 1.4 * draw_normal (random);

          g_string_append_printf (text, "%.5g,%.5g\n", exp (u),
                                  (double[]){ exp (u), u, u > 0 }[kind]);
        }
      dataset = prepare (text->str, NULL, careful);
      assert_features (dataset, kind > 0 ? "x|log(x)" : "x");
    }
}

/* Resampled pictures have faint values of every size near their edges. */
static void
test_pixels (void)
{
  for (int n_pixels = 100; n_pixels <= 400; n_pixels += 300)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (1);
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (TsDataset) dataset = NULL;

      for (int row = 0; row < 100; row++)
        {
          for (int i = 0; i < n_pixels; i++)
            g_string_append_printf (text, "%.5g,", pow (10, -8 * g_rand_double (random)));
          g_string_append_printf (text, "%d\n", row % 2);
        }
      dataset = prepare (text->str, NULL, careful);
      g_assert_cmpint (dataset->encoder->n_features > n_pixels, ==, n_pixels == 100);
    }
}

/* Wherever the split puts it. */
static void
test_wild_values (void)
{
  TsPreparation preparation = careful;
  int n_held_out = 0;

  preparation.test = 0.3;
  for (guint32 seed = 0; seed < 24; seed++)
    {
      int column = (int) seed % 2, row = 3 * (int) seed;
      g_autofree char *text = draw_table (seed, NORMAL, 100 + 40 * (int) seed, row,
                                          column == 0 ? "-170.5,0.5" : "0.1,55.5");
      g_autoptr (TsDataset) dataset = prepare (text, NULL, preparation);
      const TsWildValue *wild = (const TsWildValue *) dataset->wild_values->data;

      g_assert_cmpuint (dataset->wild_values->len, ==, 1);
      g_assert_cmpint (wild->column, ==, column);
      g_assert_cmpint (wild->row, ==, row);
      g_assert_cmpfloat (wild->value, ==, column == 0 ? -170.5 : 55.5);
      g_assert_cmpfloat_with_epsilon (dataset->encoder->inputs[0].scaling.scale, 1, 0.25);
      g_assert_cmpfloat_with_epsilon (dataset->encoder->targets[0].scaling.scale, 0.29, 0.05);
      for (gsize i = 0; i < dataset->n_rows; i++)
        g_assert_cmpfloat (fabsf (dataset->y[i]), <, 2.5);
      for (gsize i = 0; i < dataset->parts[TS_PART_TRAIN].n; i++)
        g_assert_cmpfloat (fabsf (dataset->x[i]), <, 5);
      if (!wild->is_held_out)
        assert_explained (dataset, column, "tame-outliers");
      n_held_out += wild->is_held_out;
    }
  g_assert_cmpint (n_held_out, >, 0);
}

static void
test_log_target (void)
{
  const TsPreparation logs = { .log_targets = TRUE };
  g_autoptr (TsDataset) plain = prepare ("x,y\n5,0.5\n2,100\n", "task=regress", logs);
  g_autoptr (TsDataset) zeros = prepare ("x,y\n5,0\n2,0.25\n3,9.75\n", "task=regress", logs);
  g_autoptr (TsData) negative = load ("x,y\n5,-0.5\n2,100\n", "task=regress");
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat_with_epsilon (plain->y[1], 4.605170, 1e-6);
  g_assert_cmpfloat_with_epsilon (ts_target_decode (plain->encoder->targets, 1), G_E, 1e-12);
  g_assert_true (isfinite ((float) ts_target_decode (plain->encoder->targets, 1e9)));
  g_assert_true (isfinite (ts_target_encode (plain->encoder->targets, 0)));
  assert_explained (plain, 1, "target-transform");
  g_assert_cmpfloat_with_epsilon (zeros->y[2], G_LN10, 1e-6);
  g_assert_cmpfloat (ts_target_decode (zeros->encoder->targets, -9), ==, 0);
  g_assert_null (ts_dataset_new (negative, &logs, NULL, &error));
  assert_contains (error->message, "negative");
}

static void
test_rare_levels (void)
{
  g_autofree char *text = repeat_rows (
      "name,town,y\n", "n%1$d,t%1$d,%2$d\nm%1$d,big,0\nk%1$d,big,1\nj%1$d,small,1\n", 20);
  g_autoptr (TsDataset) dataset = prepare (text, "categorical=name,town", careful);

  assert_features (dataset, "town = big|town = small");
  g_assert_cmpuint (g_strv_length (dataset->encoder->inputs[0].levels), ==, 2);
  assert_encodes (dataset, 1, 2, (double[]){ 0, 1 });
  assert_encodes (dataset, TS_LEVEL_UNSEEN, 2, (double[]){ 0.5, 0.25 });
  assert_explained (dataset, 0, "rare-categories");
  assert_explained (dataset, 1, "rare-categories");
}

static TsDataset *
prepare_dates (const char *format, int n_rows, int hours_apart)
{
  g_autoptr (GDateTime) start = g_date_time_new_utc (1969, 12, 1, 0, 0, 0);
  g_autoptr (GString) text = g_string_new ("t,y\n");

  for (int row = 0; row < n_rows; row++)
    {
      g_autoptr (GDateTime) moment = g_date_time_add_hours (start, row * hours_apart);
      g_autofree char *cell = g_date_time_format (moment, format);

      g_string_append_printf (text, "%s,%d.5\n", cell, row % 10);
    }
  return prepare (text->str, NULL, careful);
}

#define SEASON "|t: sin(season)|t: cos(season)|t: sin(2 × season)|t: cos(2 × season)"
#define WEEK "|t = Monday|t = Tuesday|t = Wednesday|t = Thursday|t = Friday|t = Saturday|t = Sunday"
#define CLOCK                                                                                      \
  "|t: sin(time of day)|t: cos(time of day)|t: sin(2 × time of day)|t: cos(2 × time of day)"

static void
test_dates (void)
{
  g_autoptr (TsDataset) daily = prepare_dates ("%F", 60, 24);
  g_autoptr (TsDataset) weekly = prepare_dates ("%F", 120, 7 * 24);
  g_autoptr (TsDataset) hourly = prepare_dates ("%F %R", 100, 1);
  g_autoptr (TsDataset) all = prepare_dates ("%F %R", 800, 13);
  g_autoptr (TsDataset) clock = prepare_dates ("%R", 48, 1);
  float later[8];

  assert_features (daily, "t" WEEK);
  assert_features (weekly, "t" SEASON);
  assert_features (hourly, "t" CLOCK);
  assert_features (all, "t" SEASON WEEK CLOCK);
  assert_features (clock, "t" CLOCK);

  /* 1 December 1969 was a Monday, and 1 January 2000 a Saturday. */
  for (int row = 0; row < 60; row++)
    for (int day = 0; day < 7; day++)
      g_assert_cmpfloat (daily->x[8 * row + 1 + day], ==, day == row % 7);
  ts_encoder_encode (daily->encoder, &(double){ 946684800 }, later);
  g_assert_cmpfloat (later[0], ==, daily->x[8 * 59]);
  g_assert_cmpfloat (later[6], ==, 1);

  /* At six o’clock. */
  g_assert_cmpfloat_with_epsilon (clock->x[5 * 6 + 1], G_SQRT2, 1e-6);
  g_assert_cmpfloat_with_epsilon (clock->x[5 * 6 + 4], -G_SQRT2, 1e-6);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/encoding/bins", test_bins);
  g_test_add_func ("/encoding/gaps", test_gaps);
  g_test_add_func ("/encoding/shapes", test_shapes);
  g_test_add_func ("/encoding/telling-logarithm", test_telling_logarithm);
  g_test_add_func ("/encoding/pixels", test_pixels);
  g_test_add_func ("/encoding/wild-values", test_wild_values);
  g_test_add_func ("/encoding/log-target", test_log_target);
  g_test_add_func ("/encoding/rare-levels", test_rare_levels);
  g_test_add_func ("/encoding/dates", test_dates);
  return g_test_run ();
}
