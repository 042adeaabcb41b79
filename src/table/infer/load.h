/* Makes a TsData: reads a table, then takes the steps of decisions.h in turn. */

#pragma once

#include "base/job.h"
#include "table/infer/record.h"

/* For a table that is already made. @source says where it came from. */
TsData *ts_data_new (TsSource *source, const TsDataOptions *options, TsTable *table, TsJob *job,
                     GError **error);
TsData *ts_data_load (TsSource *source, const TsDataOptions *options, TsJob *job, GError **error);

/* The same source under other options; read again only if they change how it is read. */
TsData *ts_data_reload (TsData *data, const TsDataOptions *options, TsJob *job, GError **error);

/* Takes what @record says in place of deciding it. @open, whose source and table serve again where
 * they can, and @record may each be NULL. */
TsData *ts_data_load_recorded (TsSource *source, const TsDataOptions *options,
                               const TsRecord *record, TsData *open, TsJob *job, GError **error);
