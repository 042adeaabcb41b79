/* What the user said about a file. Each option is kept as the text of its command-line value,
 * or NULL where the choice is left to us. */

#pragma once

#include "table/source.h"

/* The validation rows and the test rows, either of which may be another table. */
#define TS_N_HELD_OUT 2

typedef enum
{
  TS_DATA_OPTION_TARGET,
  TS_DATA_OPTION_IGNORE,
  TS_DATA_OPTION_USE,
  TS_DATA_OPTION_CATEGORICAL,
  TS_DATA_OPTION_NUMERIC,
  TS_DATA_OPTION_DATE,
  TS_DATA_OPTION_LITERAL,
  TS_DATA_OPTION_TASK,
  TS_DATA_OPTION_LEAVE_OUT,
  TS_DATA_OPTION_TABLE,
  TS_DATA_OPTION_LABELS,
  TS_DATA_OPTION_HEADER,
  TS_DATA_OPTION_SEPARATOR,
  TS_DATA_OPTION_DECIMAL,
  TS_DATA_OPTION_DATE_ORDER,
  TS_DATA_OPTION_ENCODING,
  TS_DATA_OPTION_MISSING,
  TS_DATA_OPTION_SKIP,
  TS_DATA_OPTION_NOISE,
  TS_DATA_OPTION_ROWS,
  TS_DATA_OPTION_SPLIT,
  TS_DATA_OPTION_SPLIT_BY,
  TS_DATA_OPTION_VALIDATION_DATA,
  TS_DATA_OPTION_TEST_DATA,
  TS_N_DATA_OPTIONS,
} TsDataOption;

typedef struct
{
  const char *name;
  const char *placeholder; /* COLUMNS */
  const char *help;        /* marked for translation */
  gboolean reads;          /* affects the cells, so every command that reads a file takes it */
  const char *label;       /* in the name of a run; marked for translation */
} TsDataOptionSpec;

typedef struct
{
  char *values[TS_N_DATA_OPTIONS];
  TsSource *held_out[TS_N_HELD_OUT]; /* what the validation and test data options name */
  TsSource *labels;                  /* what the labels option names */

  /* Never from the user. The labels that were found beside held-out files, as a model records them.
   */
  TsSource *held_out_labels[TS_N_HELD_OUT];

  /* Never from the user. A sparse file does not say how many inputs it has, so new rows get those
   * of the training data: this many, with indices from `first`. 0 leaves it to the file. */
  struct
  {
    int n_inputs, first;
  } sparse;

  /* Never from the user. A version-1 model's table is laid out as it was then: a full-width comma
   * separates nothing, quotes and units play no part in judging the separator or the header, and
   * ARFF, Orange and LIBSVM files are text like any other. */
  gboolean has_first_layout;
} TsDataOptions;

/* The mark of a separator that is a comma of either width. */
#define TS_WIDE_COMMA '\x1e'

const TsDataOptionSpec *ts_data_option_get_spec (TsDataOption option);

/* NULL or "auto" unsets. A value that no file could accept fails with G_OPTION_ERROR. */
gboolean ts_data_options_set (TsDataOptions *options, TsDataOption option, const char *value,
                              GError **error);

/* Sets the validation data (0) or the test data (1) to what may have no path. NULL unsets. */
void ts_data_options_set_held_out (TsDataOptions *options, int index, TsSource *source);

void ts_data_options_set_labels (TsDataOptions *options, TsSource *source);

/* Makes @options, which are a main file's, fit for another file: without its table or labels. */
void ts_data_options_leave_file (TsDataOptions *options);

/* Tells @options of the table that sparse rows must match, and of one of its inputs. */
void ts_data_options_expect (TsDataOptions *options, int n_inputs, const char *name, int position);

static inline gboolean
ts_data_option_names_file (TsDataOption option)
{
  return option == TS_DATA_OPTION_VALIDATION_DATA || option == TS_DATA_OPTION_TEST_DATA
         || option == TS_DATA_OPTION_LABELS;
}

/* The character that the separator or decimal option stands for, or 0 if it is unset. A space
 * stands for runs of spaces and tabs. */
char ts_data_options_get_mark (const TsDataOptions *options, TsDataOption option);

gboolean ts_data_options_equal (const TsDataOptions *a, const TsDataOptions *b);

/* Whether both give the same cells from one source. */
gboolean ts_data_options_read_alike (const TsDataOptions *a, const TsDataOptions *b);

/* Replaces what @destination held. */
void ts_data_options_copy (TsDataOptions *destination, const TsDataOptions *source);
void ts_data_options_clear (TsDataOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsDataOptions, ts_data_options_clear)
