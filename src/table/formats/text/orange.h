/* Orange's .tab: a row of names, one of types and one of roles, and then the data. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_orange;
