/* Both exports are run by outside programs, and compared with what predict writes. */

#include "base/text.h"
#include "model/export/export.h"
#include "model/predict.h"
#include "support/support.h"
#include "table/formats/registry.h"

#include <math.h>

#define TOLERANCE 1e-4
#define N_INPUTS 5

/* Named as awkwardly as C allows. The second and fourth are categories. */
static const char *const names[N_INPUTS] = {
  "age */ x", "色泽 /* 5\" ?\?/", "Cast/7", "town\\", "@%s",
};
static const char *const colours[] = {
  "青绿", "a */ b", "5\" pipe", "what?\?!", "C:\\", "café", ""
};

static const struct
{
  const char *file;
  const char *prefix;
  const char *options;
} cases[] = {
  { "auto", "auto", "--target kind" },
  { "two-classes", "two_classes", "--target flag --activation tanh --degree 3 --sines yes" },
  { "2nd model.v1", "model_2nd_model_v1",
    "--target kind --activation sigmoid,relu --clip 2 --degree 2" },
  { "西瓜", "model",
    "--target kind --output-activation sigmoid --activation leaky-relu,silu --rare-categories "
    "apart" },
  { "softmax", "softmax",
    "--target flag --output-activation softmax --activation sine,linear --bins 3" },
  { "int", "int", "--target price --missing -200,none --sines yes --clip 3" },
  { "targets", "targets", "--target price,flag --task regress --target-transform log --bins 6" },
  { "labels", "labels", "--target flag,other" },
  { "step", "step", "--target flag --recipe perceptron --hidden 0" },
  { "wired", "wired", "--target kind --activation step --epochs 0" },
  { "numbers", "numbers", "--target flag --ignore 2,4,6,8,9 --scale no" },
  { "words", "words", "--target flag --ignore 1,3,5,6,8,9" },
};

/* Reads the rows from standard input, and passes on the columns that its argument marks. */
static const char driver[] =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "int main (int argc, char **argv) {\n"
    "  char line[9999], *cell, *end; NUMBER numbers[999]; float out[99];\n"
    "  const char *categories[99];\n"
    "  if (argc < 2 || !fgets (line, sizeof line, stdin)) return 1;\n"
    "  puts (\"header\");\n"
    "  while ((cell = fgets (line, sizeof line, stdin))) {\n"
    "    for (int i = 0, n = 0, c = 0; argv[1][i]; i++, cell = end + 1) {\n"
    "      *(end = cell + strcspn (cell, \"\\t\\n\")) = 0;\n"
    "      if (argv[1][i] == 'n') numbers[n++] = (NUMBER) strtod (*cell ? cell : \"nan\", NULL);\n"
    "      if (argv[1][i] == 'c') categories[c++] = cell;\n"
    "    }\n"
    "    PREDICT (numbers, categories, out);\n"
    "    for (int i = 0; i < N_OUT; i++) printf (i ? \",%.9g\" : \"%.9g\", (double) out[i]);\n"
    "    puts (\"\");\n"
    "  }\n"
    "  return 0;\n"
    "}\n";

static TsModel *models[G_N_ELEMENTS (cases)];
static char *rows_path;

static GString *
begin_table (const char *more_names)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < N_INPUTS; i++)
    g_string_append_printf (text, i > 0 ? "\t%s" : "%s", names[i]);
  g_string_append_printf (text, "%s\n", more_names);
  return text;
}

/* One column has gaps and a few levels, and another so many that the rare ones are pooled. */
static void
append_inputs (GString *text, GRand *random, int row)
{
  if (row % 7 != 3)
    g_string_append_printf (text, "%.1f",
                            row % 11 == 5 ? -200 : g_rand_double_range (random, 0, 9));
  g_string_append_printf (text, "\t%s\t%.3f\tt%d\t%d", colours[row % G_N_ELEMENTS (colours)],
                          g_rand_double_range (random, -2, 2), row < 480 ? row % 160 : row % 5,
                          g_rand_int_range (random, 0, 30));
}

static char *
write_training_table (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = begin_table ("\tkind\tflag\tother\tprice");

  for (int row = 0; row < 600; row++)
    {
      append_inputs (text, random, row);
      g_string_append_printf (text, "\t%s\t%d\t%d\t%.2f\n", colours[row % 7 % 4], row % 7 < 3,
                              row % 5 < 2, 5000 + 300 * (row % 7) + g_rand_double (random));
    }
  return ts_test_scratch_path ("train.tsv", text->str);
}

static char *
write_rows (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (GString) text = begin_table ("");

  for (int row = 0; row < 170; row++)
    {
      append_inputs (text, random, row);
      g_string_append_c (text, '\n');
    }
  g_string_append (text, "3.5\tunseen\t\tnowhere\t\n"
                         "40\tNA\t-9\t\t3\n"
                         "inf\tNULL\t0\t?\t-200\n"
                         "1\tnone\t0\tt1\t4\n"
                         "1\t#DIV/0!\t0\tt1\t4\n"
                         "1\tcafe\xcc\x81\t0\tT1\t4\n");
  return ts_test_scratch_path ("rows.tsv", text->str);
}

static void
train_models (void)
{
  g_autofree char *table = write_training_table ();

  rows_path = write_rows ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *own = cases[i].options;
      g_autofree char *options = g_strdup_printf (
          "--hidden 6,5 --epochs 4 --gradient-check no --categorical 4 --ignore %s %s",
          strstr (own, "price,")  ? "6,8"
          : strstr (own, "price") ? "6,7,8"
          : strstr (own, "other") ? "6,9"
          : strstr (own, "kind")  ? "7,8,9"
                                  : "6,8,9",
          own);
      g_autoptr (TsSnapshot) snapshot = ts_test_train (table, options);

      models[i] = ts_model_ref (snapshot->model);
    }
}

static GStrv
read_lines (const char *path)
{
  g_autofree char *text = ts_test_read_file (path);

  return g_strsplit (g_strchomp (text), "\n", -1);
}

static GStrv
predict (const TsModel *model, const char *rows)
{
  g_autoptr (TsSource) source = ts_source_new (rows);
  g_autofree char *path = ts_test_scratch_path ("expected.csv", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsPredicted) predicted =
      ts_predict_file (model, source, &(TsDataOptions){ 0 }, NULL, path, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (predicted->n_rows, >, 0);
  return read_lines (path);
}

/* The answers are the last cells of predict's lines. */
static void
compare (const TsModel *model, const char *rows, GStrv lines)
{
  g_auto (GStrv) expected_lines = predict (model, rows);
  guint n = ts_model_count_answers (model);

  g_assert_cmpuint (g_strv_length (lines), ==, g_strv_length (expected_lines));
  for (int row = 1; lines[row] != NULL; row++)
    {
      g_auto (GStrv) cells = g_strsplit (lines[row], ",", -1);
      g_auto (GStrv) expected_cells = g_strsplit (expected_lines[row], ",", -1);

      g_assert_cmpuint (g_strv_length (cells), ==, n);
      for (guint i = 0; i < n; i++)
        {
          double expected =
              g_ascii_strtod (expected_cells[g_strv_length (expected_cells) - n + i], NULL);
          double actual = g_ascii_strtod (cells[i], NULL);

          if (!(fabs (actual - expected) <= TOLERANCE * MAX (1, fabs (expected))))
            g_error ("Row %d gives %s, not %s", row, lines[row], expected_lines[row]);
        }
    }
}

static char *export(int index, TsExportFormat format)
{
  g_autofree char *name =
      g_strconcat (cases[index].file, format == TS_EXPORT_C ? ".h" : ".onnx", NULL);
  char *path = ts_test_scratch_path (name, NULL);
  g_autoptr (GError) error = NULL;

  ts_export_model (models[index], format, path, &error);
  g_assert_no_error (error);
  return path;
}

/* Returns the lines that it prints. */
static GStrv
run (const char *const *argv, const char *input_path)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *out = NULL;

  g_subprocess_launcher_set_stdin_file_path (launcher, input_path);
  process = g_subprocess_launcher_spawnv (launcher, argv, &error);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (process));
  return g_strsplit (g_strchomp (out), "\n", -1);
}

static char *
compile (const char *header, const char *prefix)
{
  g_autofree char *code = g_strdup_printf (
      "#include \"%s\"\n#include \"%s\"\n#define PREDICT %s_predict\n#define N_OUT %s_n_out\n"
      "#define NUMBER %s_number\n%s",
      header, header, prefix, prefix, prefix, driver);
  g_autofree char *name = g_strconcat (prefix, ".c", NULL);
  g_autofree char *source = ts_test_scratch_path (name, code);
  char *program = ts_test_scratch_path (prefix, NULL);

  g_strfreev (run ((const char *[]){ "cc", "-std=c99", "-Wall", "-Wextra", "-Wconversion",
                                     "-Wdouble-promotion", "-Wshadow", "-pedantic", "-Werror", "-o",
                                     program, source, "-lm", NULL },
                   NULL));
  return program;
}

static void
test_c (gconstpointer data)
{
  int index = GPOINTER_TO_INT (data);
  const TsEncoder *encoder = models[index]->encoder;
  g_autofree char *header = export(index, TS_EXPORT_C);
  g_autofree char *program = compile (header, cases[index].prefix);
  char columns[N_INPUTS + 1] = "-----";
  g_auto (GStrv) lines = NULL;

  for (int i = 0; i < encoder->n_inputs; i++)
    columns[encoder->inputs[i].position] = encoder->inputs[i].type == TS_COLUMN_NUMERIC ? 'n' : 'c';
  lines = run ((const char *[]){ program, columns, NULL }, rows_path);
  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 176);
  compare (models[index], rows_path, lines);
}

static void
test_onnx (void)
{
  const char *python = g_getenv ("THETASCOPE_PEERS_PYTHON");
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (python == NULL)
    {
      g_test_skip ("THETASCOPE_PEERS_PYTHON names no Python with ONNX Runtime");
      return;
    }

  g_ptr_array_add (argv, g_strdup (python));
  g_ptr_array_add (argv, g_test_build_filename (G_TEST_DIST, "model", "run_onnx.py", NULL));
  for (int i = 0; i < (int) G_N_ELEMENTS (cases); i++)
    {
      g_ptr_array_add (argv, g_strdup (rows_path));
      g_ptr_array_add (argv, export(i, TS_EXPORT_ONNX));
    }
  g_strfreev (run ((const char *const *) argv->pdata, NULL));

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat (argv->pdata[3 + 2 * i], ".out", NULL);
      g_auto (GStrv) lines = read_lines (path);

      g_test_message ("%s", cases[i].options);
      g_assert_cmpstr (lines[0], ==,
                       strstr (cases[i].options, "price") ? "values" : "probabilities");
      compare (models[i], rows_path, lines);
    }
}

/* What a caller would pass: a plain number or a category as it is written, codes and rare spellings
 * included, and the value of anything else. */
static void
append_raw_cell (GString *text, const TsInput *input, const TsTable *table, gsize row)
{
  g_autofree char *cell = ts_table_dup_text (table, row, input->position);
  double value = ts_table_get_number (table, row, input->position);

  if (input->type == TS_COLUMN_CATEGORICAL)
    g_string_append (text, cell);
  else if (input->type == TS_COLUMN_NUMERIC && !isnan (value))
    ts_text_append_number (text, value, 17);
  else
    ts_text_append_number (text, ts_reading_parse (&input->reading, cell), 17);
}

static char *
write_raw_rows (const TsEncoder *encoder, const char *path, const char *name)
{
  g_autoptr (TsSource) source = ts_source_new (path);
  g_autoptr (TsTable) table = ts_table_read (source, &(TsDataOptions){ 0 }, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize line = 0; line <= ts_table_count_rows (table); line++)
    for (int i = 0; i < encoder->n_inputs; i++)
      {
        if (line == 0)
          g_string_append (text, encoder->inputs[i].name);
        else
          append_raw_cell (text, &encoder->inputs[i], table, line - 1);
        g_string_append_c (text, i + 1 < encoder->n_inputs ? '\t' : '\n');
      }
  return ts_test_scratch_path (name, text->str);
}

static void
check_pitfall_in_c (const TsModel *model, const char *path, const char *rows)
{
  g_autofree char *header = ts_test_scratch_path ("pitfall.h", NULL);
  g_autofree char *columns = g_strnfill (model->encoder->n_inputs, 'n');
  g_autofree char *program = NULL;
  g_auto (GStrv) lines = NULL;

  for (int i = 0; i < model->encoder->n_inputs; i++)
    if (model->encoder->inputs[i].type == TS_COLUMN_CATEGORICAL)
      columns[i] = 'c';
  g_assert_true (ts_export_model (model, TS_EXPORT_C, header, NULL));
  program = compile (header, "pitfall");
  lines = run ((const char *[]){ program, columns, NULL }, rows);
  compare (model, path, lines);
}

/* `-m thorough` trains each to the end, with the default settings. */
static void
test_pitfalls (void)
{
  const char *python = g_getenv ("THETASCOPE_PEERS_PYTHON");
  g_autofree char *folder = ts_test_data_path ("pitfalls");
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) argv = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) trained = g_ptr_array_new_with_free_func ((GDestroyNotify) ts_model_unref);

  g_ptr_array_add (argv, g_strdup (python));
  g_ptr_array_add (argv, g_test_build_filename (G_TEST_DIST, "model", "run_onnx.py", NULL));
  for (const char *name; (name = g_dir_read_name (files)) != NULL;)
    if (g_str_has_suffix (name, ".csv") && !g_str_has_suffix (name, "-new.csv"))
      {
        char *path = g_build_filename (folder, name, NULL);
        g_autoptr (TsSnapshot) snapshot = ts_test_train (
            path, g_test_thorough () ? "--threads 1"
                                     : "--hidden 8 --epochs 3 --bins 3 --gradient-check no");
        char *rows = write_raw_rows (snapshot->model->encoder, path, name);
        char *onnx = g_strconcat (rows, ".onnx", NULL);

        g_test_message ("%s in C", name);
        check_pitfall_in_c (snapshot->model, path, rows);
        g_assert_true (ts_export_model (snapshot->model, TS_EXPORT_ONNX, onnx, NULL));
        g_ptr_array_add (argv, rows);
        g_ptr_array_add (argv, onnx);
        g_ptr_array_add (paths, path);
        g_ptr_array_add (trained, ts_model_ref (snapshot->model));
      }
  g_assert_cmpuint (trained->len, >=, 16);
  if (python == NULL)
    {
      g_test_skip ("THETASCOPE_PEERS_PYTHON names no Python with ONNX Runtime");
      return;
    }

  g_strfreev (run ((const char *const *) argv->pdata, NULL));
  for (guint i = 0; i < trained->len; i++)
    {
      g_autofree char *answers = g_strconcat (argv->pdata[3 + 2 * i], ".out", NULL);
      g_auto (GStrv) lines = read_lines (answers);

      g_test_message ("%s in ONNX", (const char *) paths->pdata[i]);
      compare (trained->pdata[i], paths->pdata[i], lines);
    }
}

/* The cases are only worth something if the table leads to these. */
static void
test_cases_are_hard (void)
{
  const TsEncoder *encoder = models[1]->encoder;

  g_assert_cmpint (encoder->n_inputs, ==, N_INPUTS);
  for (int i = 0; i < N_INPUTS; i++)
    g_assert_cmpstr (encoder->inputs[i].name, ==, names[i]);
  g_assert_true (encoder->inputs[1].has_missing);
  g_assert_cmpint (encoder->inputs[3].n_unnamed_levels, >, 0);
  g_assert_true (models[3]->encoder->inputs[3].has_other);
  g_assert_true (models[6]->encoder->targets[1].logarithmic);
  g_assert_cmpint (models[6]->encoder->inputs[0].n_extras, >, 4);
  g_assert_cmpint (encoder->n_derived, ==, 6 + 10 + 3);
  g_assert_cmpint (models[7]->encoder->task, ==, TS_TASK_MULTILABEL);
}

static void
test_overlong_level (void)
{
  g_autofree char *level = g_strnfill (5000, 'x');
  g_autofree char *text = g_strdup_printf ("word,y\n%s,0\nb,1\n%s,0\nb,1\n", level, level);
  g_autofree char *table = ts_test_scratch_path ("long.csv", text);
  g_autofree char *header = ts_test_scratch_path ("long.h", NULL);
  g_autoptr (TsSnapshot) snapshot = ts_test_train (table, "--epochs 1");

  g_assert_true (ts_export_model (snapshot->model, TS_EXPORT_C, header, NULL));
  g_free (compile (header, "long"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  train_models ();

  g_test_add_func ("/export/cases-are-hard", test_cases_are_hard);
  for (int i = 0; i < (int) G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/export/c/", cases[i].prefix, NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (i), test_c);
    }
  g_test_add_func ("/export/c/overlong-level", test_overlong_level);
  g_test_add_func ("/export/onnx", test_onnx);
  g_test_add_func ("/export/pitfalls", test_pitfalls);
  return g_test_run ();
}
