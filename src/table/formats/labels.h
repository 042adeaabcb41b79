/* Targets that are in a file of their own, a row for each row of the data. */

#pragma once

#include "table/builder.h"

/* The labels that lie beside an idx file of pictures, or NULL. */
TsSource *ts_labels_find_beside (const TsSource *pictures);

/* Whether the first of @labels is no label but the name 0, as pandas writes it. */
gboolean ts_labels_hide_header (const TsTable *labels, const TsTable *table);

/* Adds the targets to @builder, which has all its rows. @source is NULL if the labels were packed
 * in the same file. */
gboolean ts_labels_join (TsTableBuilder *builder, const TsTable *labels, TsSource *source,
                         GError **error);

/* Sets @error to say that @cause is about the labels. Returns FALSE. */
gboolean ts_labels_blame (const TsSource *source, const GError *cause, GError **error);
