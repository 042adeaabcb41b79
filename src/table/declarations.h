/* What a file says about its table besides the cells. Plain text says nothing. A format fills this
 * in through its builder, and from then on it is as immutable as the table. */

#pragma once

#include "table/data-options.h"
#include "table/source.h"

typedef enum
{
  TS_DECLARED_NO_TYPE,
  TS_DECLARED_NUMERIC,
  TS_DECLARED_CATEGORICAL,
  TS_DECLARED_TEXT,
} TsDeclaredType;

typedef enum
{
  TS_DECLARED_NO_ROLE,
  TS_DECLARED_TARGET,
  TS_DECLARED_IGNORED,
} TsDeclaredRole;

typedef struct
{
  TsDeclaredType type;
  TsDeclaredRole role;
} TsDeclaredColumn;

/* The columns that one array of inputs became, and the picture that they make in each row. A plain
 * matrix gives no width or height, but the other fields still help whoever guesses them. */
typedef struct
{
  int first_column, n_columns; /* n_columns is 0 if the table is no array */
  int width, height;           /* 0 if the file does not say */
  int channels;                /* 1 for grey, 3 for RGB, 4 for RGBA */
  gboolean by_column;          /* pixels run down each column in turn, as in MATLAB */
  gboolean by_channel;         /* all of red comes first, and not a pixel's channels together */
} TsPictureShape;

typedef struct
{
  const char *format;        /* such as "Excel"; NULL for text with separators */
  guint idle_options;        /* a bit for each TsDataOption that means nothing to the format */
  GStrv tables;              /* the file's sheets, members or arrays if it has several, else NULL */
  int chosen;                /* which of them this is */
  TsDeclaredColumn *columns; /* one for each */
  TsPictureShape picture;
  struct _TsTable
      *held_out[TS_N_HELD_OUT]; /* the validation and test rows, if the file sets any apart */
  TsSource *labels;             /* the other file that the targets came from, or NULL */
  char *labels_fingerprint;
} TsDeclarations;

static inline gboolean
ts_declarations_use_option (const TsDeclarations *declarations, TsDataOption option)
{
  return (declarations->idle_options & 1u << option) == 0;
}

/* The table's column that holds one channel of a pixel. @y counts from the top. */
static inline int
ts_picture_shape_find_column (const TsPictureShape *shape, int x, int y, int channel)
{
  int pixel = shape->by_column ? x * shape->height + y : y * shape->width + x;

  return shape->first_column
         + (shape->by_channel ? channel * shape->width * shape->height + pixel
                              : pixel * shape->channels + channel);
}
