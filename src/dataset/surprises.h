/* Counts the cells of a new file that its model has no use for: unseen categories, and words where
 * it expects numbers. */

#pragma once

#include "base/warnings.h"
#include "dataset/binding.h"

typedef struct _TsSurprises TsSurprises;

/* @binding must outlive it. */
TsSurprises *ts_surprises_new (const TsBinding *binding);
void ts_surprises_free (TsSurprises *surprises);

/* Give it the whole table, or a stream's parts in order. */
void ts_surprises_count (TsSurprises *surprises, const TsTable *table);

/* Adds a warning for each column that had any. */
void ts_surprises_describe (const TsSurprises *surprises, TsWarnings *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsSurprises, ts_surprises_free)
