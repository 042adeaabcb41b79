/* Weka's ARFF: attributes with their types, and then rows, dense or sparse. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_arff;
