/* The value of the leave-out option: terms that ; separates. A term is a condition as in
 * condition.h; or rows by number, from 1, such as `3,17-20`; or `except` and rows by number, which
 * stay whatever the other terms say. */

#pragma once

#include "base/job.h"
#include "table/rows/list.h"

/* A byte for each row of @list, which is a whole table: 1 if it is left out. */
guint8 *ts_left_out_find (const char *option, const TsRowList *list, TsJob *job, GError **error);

/* Both give @option, which may be NULL, after a change; "" if it then leaves nothing out. */
char *ts_left_out_add_condition (const char *option, const char *condition);
char *ts_left_out_mark_rows (const char *option, gsize n_rows, TsRowSet rows, gboolean left_out);
