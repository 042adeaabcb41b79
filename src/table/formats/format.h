/* What a file format provides. To add one, define a TsFormat and list it in registry.c. */

#pragma once

#include "table/builder.h"
#include "table/formats/input.h"

/* Reading's share of the progress of a load. */
#define TS_READING_SHARE 0.85

/* Lets a caller who knows what to expect say whether a first row is a header: 1 for yes, 0 for no
 * and -1 for no opinion. @sure says that the file itself leaves little doubt that it is. */
typedef int (*TsHeaderHint) (const char *const *fields, int width, gboolean sure, gpointer data);

#define TS_MARK_UNKNOWN '?'

typedef struct _TsFormat TsFormat;

/* One file that is being read. */
typedef struct
{
  const TsFormat *format;
  TsInputText *input;
  GString *bytes; /* read from @input and not yet used; at first, the start of the file */
  TsJob *job;
  gboolean streaming; /* the caller wants the rows in parts, in constant memory */
  TsHeaderHint hint;  /* or NULL */
  gpointer hint_data;

  /* NULL, or for each column the decimal mark that a model knows it by, TS_MARK_UNKNOWN, or 0 if it
   * will not be used as numbers. */
  const char *marks;

  /* Set by the format. */
  TsTableBuilder *builder;
  gpointer state;
  gboolean finished;
} TsReader;

struct _TsFormat
{
  /* Whether a file that begins with @start is in this format. */
  gboolean (*recognise) (const GString *start);

  /* Makes the reader's builder. A simple format also adds every row here, and leaves the other two
   * functions NULL. The table's fingerprint covers only what was read from the input. */
  gboolean (*open) (TsReader *reader, const TsDataOptions *options, GError **error);

  /* Adds all the rows or, when streaming, some more. Sets `finished` after the last. */
  gboolean (*read) (TsReader *reader, GError **error);
  GDestroyNotify free_state;
};
