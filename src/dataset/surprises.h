/* Counts the cells of a new file that its model has no use for: unseen categories, words where it
 * expects numbers, and values far outside those that it was trained on. */

#pragma once

#include "base/warnings.h"
#include "dataset/binding.h"

typedef struct _TsSurprises TsSurprises;

/* @binding must outlive it. */
TsSurprises *ts_surprises_new (const TsBinding *binding);
void ts_surprises_free (TsSurprises *surprises);

/* Give it the whole table, or a stream's parts in order. */
void ts_surprises_count (TsSurprises *surprises, const TsTable *table);

/* Whether @value is further outside the training rows' range than that range is wide. */
gboolean ts_input_is_far (const TsInput *input, double value);

/* Adds a warning for each column that had any. */
void ts_surprises_describe (const TsSurprises *surprises, TsWarnings *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsSurprises, ts_surprises_free)
