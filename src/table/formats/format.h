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

/* Groups of options that a format may have no use for. */
#define TS_TEXT_OPTIONS (1u << TS_DATA_OPTION_ENCODING)
#define TS_LAYOUT_OPTIONS (1u << TS_DATA_OPTION_HEADER | 1u << TS_DATA_OPTION_SKIP)
#define TS_SYNTAX_OPTIONS (1u << TS_DATA_OPTION_SEPARATOR | 1u << TS_DATA_OPTION_DECIMAL)

typedef struct _TsFormat TsFormat;
typedef struct _TsReader TsReader;

/* One file that is being read. */
struct _TsReader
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

  const char *wanted;  /* the table option, until a format that has several tables takes it */
  gboolean for_labels; /* the file holds another's targets */

  /* For archives: finds the format of what the input now holds, and opens that. */
  gboolean (*open) (TsReader *reader, const TsDataOptions *options, GError **error);
  int depth;

  /* Set by the format. */
  TsTableBuilder *builder;
  gpointer state;
  gboolean finished;
  GStrv tables;
  int chosen;
  gboolean lacks_labels;   /* they may be in a file with a name like this one's */
  TsSource *packed_labels; /* that file, if it was in the same archive */
};

struct _TsFormat
{
  /* Whether a file that begins with @start is in this format. A binary format sees the
   * bytes as they are, and a text format sees them in UTF-8. */
  gboolean (*recognise) (const GString *start);

  /* Makes the reader's builder. A simple format also adds every row here, and leaves the other two
   * functions NULL. The table's fingerprint covers only what was read from the input. */
  gboolean (*open) (TsReader *reader, const TsDataOptions *options, GError **error);

  /* Adds all the rows or, when streaming, some more. Sets `finished` after the last. */
  gboolean (*read) (TsReader *reader, GError **error);
  GDestroyNotify free_state;
};

/* Whether @start has these @bytes, which may hold NUL, at that place. */
gboolean ts_start_has (const GString *start, gsize at, const char *bytes, gsize length);

/* For `open`, once there is a builder. @name is static. */
void ts_reader_name_format (TsReader *reader, const char *name, guint idle_options);

/* Notes the tables that the file holds. The outermost choice stands: a member, and not its sheet.
 */
void ts_reader_offer (TsReader *reader, const char *const *tables, int chosen);

/* Undoes `open`, whether it succeeded or not. */
void ts_reader_forget (TsReader *reader);
