/* Helpers that every test program may use. They abort the test on failure. */

#pragma once

#include "base/json.h"
#include "run/prepare.h"

/* A path under tests/data. */
char *ts_test_data_path (const char *name);

/* A path in a folder that is removed at exit. With @contents, the file is written too. */
char *ts_test_scratch_path (const char *name, const char *contents);

char *ts_test_read_file (const char *path);

/* Apart from the pictures, in which Cairo numbers the surfaces that its process has made. Their
 * summaries are compared. */
void ts_test_assert_same_report (const char *a, const char *b);

/* Initialises @options from a command line's. */
void ts_test_parse_options (TsOptions *options, const char *arguments);

/* The untrained run of `thetascope-cli train @data @options`. */
TsTraining *ts_test_prepare (const char *data, const char *options);

/* The same, run to its end. */
TsSnapshot *ts_test_train (const char *data, const char *options);

/* A run of no epochs whose weights are @thetas, a JSON array of matrices. */
TsSnapshot *ts_test_build_network (const char *data, const char *options, const char *thetas);

/* Writes a model file of this one run, without its data. FALSE if that fails. */
gboolean ts_test_save (const TsSnapshot *snapshot, const char *path);

/* Apart from the time that they took. */
void ts_test_assert_same_history (const TsHistory *a, const TsHistory *b);

typedef struct
{
  int status;
  char *out;
  char *err;
} TsTestResult;

/* Runs thetascope-cli with the formatted arguments, split as a shell would. */
TsTestResult ts_test_run_cli (const char *format, ...) G_GNUC_PRINTF (1, 2);
void ts_test_result_clear (TsTestResult *result);

/* The same, expecting success and JSON. */
json_t *ts_test_run_cli_json (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* For a program that we are timed against: ours, without the engine's limits on threads. */
GStrv ts_test_dup_peer_environment (void);

/* Has the programs that are started from now on speak @language, or English if it is "". */
void ts_test_set_language (const char *language);

/* The number at a path such as "test.accuracy" or "layers.0.z.1". */
double ts_test_json_number (const json_t *json, const char *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsTestResult, ts_test_result_clear)

#define ts_assert_same_weights(a, b)                                                               \
  g_assert_true (g_bytes_equal ((a)->model->weight_bytes, (b)->model->weight_bytes))
