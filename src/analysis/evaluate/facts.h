/* A model and its columns in a few translated words, for the command line and the report. */

#pragma once

#include "model/model.h"

/* In quotation marks. */
char *ts_facts_name_targets (const TsEncoder *encoder);

/* "Numeric", or "Categorical (3)". */
char *ts_facts_describe_type (const TsColumn *column);

/* Adds text rows of a name and a value, for its network and its settings. */
void ts_facts_add_model (GPtrArray *facts, const TsModel *model);
