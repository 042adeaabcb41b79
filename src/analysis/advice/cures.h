/* The changes of settings that advice can offer. Each fills in the diagnosis's advice. */

#pragma once

#include "analysis/advice/symptoms.h"
#include "analysis/advice/trouble.h"

/* A cost whose progress is less than this has stopped falling. */
#define TS_FLAT_PROGRESS 0.02

typedef struct
{
  const TsSnapshot *snapshot;
  const TsSettings *settings;
  TsTrend trend;
  TsSymptoms symptoms;
  TsAdvice advice;
} TsDiagnosis;

/* These return FALSE, and offer nothing, where they do not fit the case. */
gboolean ts_cure_lower_rate (TsDiagnosis *diagnosis);
gboolean ts_cure_scale_inputs (TsDiagnosis *diagnosis);
gboolean ts_cure_tame_rate (TsDiagnosis *diagnosis);
gboolean ts_cure_raise_rate (TsDiagnosis *diagnosis);
gboolean ts_cure_lower_penalty (TsDiagnosis *diagnosis);
gboolean ts_cure_start_at_random (TsDiagnosis *diagnosis);
gboolean ts_cure_pass_gradients (TsDiagnosis *diagnosis);
gboolean ts_cure_train_longer (TsDiagnosis *diagnosis);
gboolean ts_cure_use_automatic (TsDiagnosis *diagnosis);

void ts_cure_raise_penalty (TsDiagnosis *diagnosis);
void ts_cure_add_hidden_layer (TsDiagnosis *diagnosis);
void ts_cure_curve_activation (TsDiagnosis *diagnosis);
void ts_cure_let_units_leak (TsDiagnosis *diagnosis);
void ts_cure_stop_early (TsDiagnosis *diagnosis);
