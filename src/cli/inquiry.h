/* What the commands that explain predictions share. Their data needs no target. */

#pragma once

#include "analysis/explain/crowd.h"
#include "settings/options.h"

typedef struct
{
  TsBinding *binding;
  TsTable *table;
  TsCrowd *crowd; /* of all its rows */
} TsInquiry;

/* Reads @data as `predict` would, and prints the warnings. */
gboolean ts_inquiry_read (TsInquiry *inquiry, const char *data, const TsDataOptions *options,
                          TsEncoder *encoder, GError **error);
void ts_inquiry_clear (TsInquiry *inquiry);

/* The value of --column: an input's name, or its column's number in the file trained on. */
gboolean ts_inquiry_find_input (const TsEncoder *encoder, const char *name, int *input,
                                GError **error);

/* The value of --of: a class or a target. NULL gives TS_ANY_ANSWER. */
gboolean ts_inquiry_find_answer (const TsModel *model, const char *name, int *answer,
                                 GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsInquiry, ts_inquiry_clear)
