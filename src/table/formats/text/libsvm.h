/* LIBSVM's sparse text: a label, and then index:value for each input that is not 0. */

#pragma once

#include "table/formats/format.h"

extern const TsFormat ts_format_libsvm;
