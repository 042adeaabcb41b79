/* Pictures, web pages and the like: known by their first bytes, and refused with advice. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_unsupported;
