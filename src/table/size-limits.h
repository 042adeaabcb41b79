/* The largest table that is accepted, in any format. */

#pragma once

#define TS_MAX_COLUMNS 20000
#define TS_MAX_ROWS 50000000
#define TS_MAX_FIELD_BYTES (1 << 20)
