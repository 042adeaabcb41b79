/* Says which rows are held out and why, as both programs show it. The texts are translated. */

#pragma once

#include "dataset/dataset.h"

/* The rule and its reason, in a sentence or two. */
char *ts_held_out_describe_rule (const TsData *data, const TsSplit *split);

/* The same, unless the dataset holds nothing out. */
char *ts_held_out_describe (const TsDataset *dataset);

/* "200 rows", and the file, the number of groups or the span of time that they make up. */
char *ts_held_out_describe_part (const TsDataset *dataset, TsPart part);

/* Its "kind" is "file" if either part is another table; "rule" is then for the other rows. */
json_t *ts_held_out_to_json (const TsData *data, const TsSplit *split);
