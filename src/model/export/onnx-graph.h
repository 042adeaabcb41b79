/* Builds an ONNX graph. Values are known by their names; the graph owns those and all else. */

#pragma once

#include <glib.h>

typedef struct _TsOnnx TsOnnx;

typedef enum
{
  TS_ONNX_FLOAT = 1,
  TS_ONNX_INT64 = 7,
  TS_ONNX_STRING = 8,
  TS_ONNX_BOOL = 9, /* a byte each */
  TS_ONNX_DOUBLE = 11,
} TsOnnxType;

/* @output_name is set aside for ts_onnx_finish(). */
TsOnnx *ts_onnx_new (const char *output_name);
void ts_onnx_free (TsOnnx *graph);

/* Of shape [N, 1]. Add every input first: a name that is taken gets an underscore after it. */
const char *ts_onnx_add_input (TsOnnx *graph, const char *name, TsOnnxType type);

/* Copies @values. The shape is [@n_columns] if @n_rows is 0. */
const char *ts_onnx_add_constant (TsOnnx *graph, TsOnnxType type, gsize n_rows, gsize n_columns,
                                  const void *values);

/* A node of the standard operator @operation on a NULL-terminated list of values. */
const char *ts_onnx_add_node (TsOnnx *graph, const char *operation, const char *const *inputs);
#define TS_ONNX_APPLY(graph, operation, ...)                                                       \
  ts_onnx_add_node (graph, operation, (const char *const[]){ __VA_ARGS__, NULL })

/* These set an attribute of the node last added. */
void ts_onnx_set_int (TsOnnx *graph, const char *name, gint64 value);
void ts_onnx_set_float (TsOnnx *graph, const char *name, float value);

/* Maps each of the strings @keys to its number in @values, and any other to −1. */
const char *ts_onnx_add_lookup (TsOnnx *graph, const char *input, const char *const *keys,
                                const gint64 *values, gsize n);

/* One entry of the model's metadata. */
void ts_onnx_set_metadata (TsOnnx *graph, const char *key, const char *value);

/* The model's file, with @value, float [N, @width], as its output. */
GBytes *ts_onnx_finish (TsOnnx *graph, const char *value, int width, const char *description);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsOnnx, ts_onnx_free)
