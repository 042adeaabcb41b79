/* Small additions to Jansson. */

#pragma once

#include <glib.h>
#include <jansson.h>

/* JSON null if @value is not finite. */
json_t *ts_json_number (double value);
json_t *ts_json_floats (const float *values, gsize n);
json_t *ts_json_strings (const char *const *strings);

/* NAN unless @json is a number. */
double ts_json_get_number (const json_t *json);

/* NULL unless @json is an array of strings. */
GStrv ts_json_dup_strings (const json_t *json);

/* Passes over the byte-order mark that Windows editors add. */
json_t *ts_json_parse (const char *text, gsize size, json_error_t *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)
