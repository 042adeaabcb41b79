/* A named array of any shape, as NumPy, MATLAB, HDF5 and idx files hold them. */

#pragma once

#include <glib.h>

#define TS_MAX_DIMENSIONS 8

/* One value in an item. Only a record has several. */
typedef struct
{
  char *name; /* NULL unless the item is a record */
  char kind;  /* NumPy's: b, i, u, f, S for bytes, U for UTF-32 and M for a moment */
  gboolean big_endian;
  gsize size; /* in bytes */
  gsize offset;
  double seconds; /* in one unit of a moment */
} TsField;

typedef struct
{
  char *name;
  int n_dimensions;
  gsize shape[TS_MAX_DIMENSIONS];
  gboolean by_column; /* the first index runs fastest */
  GArray *fields;     /* of TsField; empty if the items are of a kind that cannot be read */
  gsize item_size;
  gsize n_items;
  GBytes *data;
} TsArray;

TsArray *ts_array_new (const char *name);
void ts_array_free (TsArray *array);

/* Takes over the field's name, and sets its offset. FALSE if no such field can be read. */
gboolean ts_array_add_field (TsArray *array, TsField field);

/* The last step in making one: its items begin at @offset. Fails if @bytes has too few. */
gboolean ts_array_set_data (TsArray *array, GBytes *bytes, gsize offset, GError **error);

static inline const TsField *
ts_array_get_field (const TsArray *array, guint index)
{
  return &g_array_index (array->fields, TsField, index);
}

static inline gboolean
ts_field_is_number (const TsField *field)
{
  return field->kind >= 'a';
}

/* Whether it has one field, which has no name and is a number. */
gboolean ts_array_is_numeric (const TsArray *array);

/* How many items lie between neighbours along @axis. */
gsize ts_array_get_stride (const TsArray *array, int axis);

/* @item counts in the order of storage. The first is for numbers, and the second for the rest. */
double ts_array_get_number (const TsArray *array, gsize item, const TsField *field);
char *ts_array_dup_text (const TsArray *array, gsize item, const TsField *field);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsArray, ts_array_free)
