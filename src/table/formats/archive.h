/* Packed files and archives. What is inside is read in whichever format it has. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_archive;
