/* The part of a report that says how to make it again. */

#pragma once

#include "report/subject.h"

void ts_report_add_commands (GString *html, const TsReportSubject *subject);
