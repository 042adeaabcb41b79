/* Keeps a document's findings and verdict up to date, off the main thread. The findings about the
 * data and the yardsticks are worked out once for each dataset, and the verdict whenever training
 * rests. Main thread only. It emits "changed". */

#pragma once

#include "analysis/verdict/assessment.h"
#include "document/document.h"

#define TS_TYPE_ASSESSOR (ts_assessor_get_type ())
G_DECLARE_FINAL_TYPE (TsAssessor, ts_assessor, TS, ASSESSOR, GObject)

/* The document owns it. */
TsAssessor *ts_assessor_get (TsDocument *document);

/* Each is NULL until it is known for what is on show. An untrained network is not assessed. */
GPtrArray *ts_assessor_get_data_findings (TsAssessor *self);
const TsAssessment *ts_assessor_get_assessment (TsAssessor *self);

/* Those of the assessment, or else those about the data. */
GPtrArray *ts_assessor_get_findings (TsAssessor *self);

/* Applies the cure of @finding, as one edit. */
gboolean ts_assessor_cure (TsAssessor *self, const TsFinding *finding, GError **error);
