/* What a column's name, in English or Chinese, suggests about it. A name is taken word by word, so
 * that sale_price, SalePrice and "Sale price" are the same. */

#pragma once

#include <glib.h>

typedef enum
{
  TS_NAME_IDENTIFIER,    /* PassengerId, 编号 */
  TS_NAME_COUNTER,       /* index, row: an identifier only if it counts the rows */
  TS_NAME_MEASURE,       /* hour, dose: a measurement even if it counts the rows */
  TS_NAME_CODE,          /* zip_code, 邮编 */
  TS_NAME_AMOUNT,        /* marks, n_children, 销量 */
  TS_NAME_CLASS,         /* cover_type, digit */
  TS_NAME_TARGET,        /* target, label, 标签 */
  TS_NAME_OUTCOME,       /* survived, diagnosis: nearly always a target */
  TS_NAME_LIKELY_TARGET, /* class, species: as often an input */
  TS_N_NAME_KINDS,
} TsNameKind;

gboolean ts_name_is (const char *name, TsNameKind kind);
