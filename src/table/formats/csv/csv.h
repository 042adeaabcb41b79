/* Delimited text: commas, semicolons, tabs, bars or spaces between the values. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_csv;
