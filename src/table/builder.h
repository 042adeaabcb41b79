/* Makes a table. A format gives the columns' names, then sets each row's cells and ends the row:
 *
 *   builder = ts_table_builder_new (2, (const char *[]){ "size", "kind" }, options, error);
 *   ts_table_builder_set_number (builder, 0, 2.5);
 *   ts_table_builder_set_text (builder, 1, "oak");
 *   ts_table_builder_end_row (builder, error);
 *
 * The builder applies what all formats share: distinct names, the words and numbers that stand for
 * a gap, and the limits on size. One thread at a time may use it. */

#pragma once

#include "base/warnings.h"
#include "table/block.h"
#include "table/table.h"

typedef struct _TsTableBuilder TsTableBuilder;

/* Fails if a table cannot have so many columns. */
gboolean ts_table_builder_check_width (gsize width, GError **error);

/* @names, in UTF-8, has @width entries, which may repeat or be empty. It is NULL if the file has no
 * header. */
TsTableBuilder *ts_table_builder_new (int width, const char *const *names,
                                      const TsDataOptions *options, GError **error);
void ts_table_builder_free (TsTableBuilder *builder);

/* A cell that is not set is a gap, and so is NAN. Text is UTF-8, and may spell a number or a gap.
 */
void ts_table_builder_set_number (TsTableBuilder *builder, int column, double value);
void ts_table_builder_set_text (TsTableBuilder *builder, int column, const char *text);

/* Fails if the table has grown too large; the builder can then only be freed. */
gboolean ts_table_builder_end_row (TsTableBuilder *builder, GError **error);

/* Takes over @warning, a translated sentence about what was left out or guessed. */
void ts_table_builder_warn (TsTableBuilder *builder, TsRemedy remedy, char *warning);

/* Records how the file was read, for ts_table_describe_reading(). */
void ts_table_builder_note_option (TsTableBuilder *builder, TsDataOption option, const char *value);

/* To fill in. What it points to is the table's to free. */
TsDeclarations *ts_table_builder_declare (TsTableBuilder *builder);

/* Says that the format made the names up, so that columns are matched by position. */
void ts_table_builder_disown_names (TsTableBuilder *builder);

/* Lets ts_table_builder_peek() see every row so far. */
gboolean ts_table_builder_flush (TsTableBuilder *builder, GError **error);

/* Adds those @columns, of int, of a table with as many rows. It follows the last row and a flush.
 */
void ts_table_builder_join (TsTableBuilder *builder, const TsTable *other, const GArray *columns);

/* Returns the rows added since the last call, so a stream calls it once for each part. */
TsTable *ts_table_builder_finish (TsTableBuilder *builder, const char *fingerprint, GError **error);

/* The rest is for formats that write whole blocks (block-writer.h) instead of rows. */

/* Takes over @block, even on failure. Blocks come in the order of their rows. */
gboolean ts_table_builder_add_block (TsTableBuilder *builder, TsBlock *block, GError **error);

/* The columns, and the blocks added so far. Valid until the builder is finished. */
const TsTable *ts_table_builder_peek (const TsTableBuilder *builder);

/* ts_block_reread_column() for those blocks. */
void ts_table_builder_reread_column (TsTableBuilder *builder, int column, char decimal_mark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsTableBuilder, ts_table_builder_free)
