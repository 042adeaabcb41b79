#include "dataset/recall.h"

#include "table/infer/load.h"

TsData *
ts_recall_data (const TsEncoder *encoder, TsSource *source, const TsDataOptions *options,
                TsData *open, TsJob *job, GError **error)
{
  g_autofree TsRecordedColumn *columns =
      g_new (TsRecordedColumn, encoder->n_targets + encoder->n_inputs);
  TsRecord record = { encoder->targets[0].reading.rules, encoder->task,
                      (const char *const *) encoder->classes, columns };

  for (const TsTarget *target = encoder->targets; target < encoder->targets + encoder->n_targets;
       target++)
    columns[record.n_columns++] =
        (TsRecordedColumn){ target->position, TS_ROLE_TARGET, .reading = target->reading };
  for (const TsInput *input = encoder->inputs; input < encoder->inputs + encoder->n_inputs; input++)
    columns[record.n_columns++] =
        (TsRecordedColumn){ input->position, TS_ROLE_INPUT, input->type, input->reading };
  return ts_data_load_recorded (source, options, &record, open, job, error);
}
