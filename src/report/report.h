/* A model's report: one HTML file on its data, its scores and how to get them again. It holds no
 * folder's name and no date, so the same run gives the same page. Any thread may write one. */

#pragma once

#include "report/subject.h"

/* Atomic, and refuses to replace the model's data. */
gboolean ts_report_write (const TsReportSubject *subject, const char *path, TsJob *job,
                          GError **error);
