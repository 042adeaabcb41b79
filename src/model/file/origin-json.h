/* The "data" of a run in a model file. Runs on the same bytes say only once where those are. */

#pragma once

#include "base/json.h"
#include "model/file/origin.h"

#define TS_MAX_INCLUDED_BYTES (256 << 20)

typedef struct
{
  char *folder;           /* the model file's, which paths are relative to */
  GHashTable *sources;    /* by fingerprint: those written or read so far */
  gboolean includes_data; /* these two as in TsModelFile */
  gboolean is_private;
} TsOriginContext;

/* With a NULL @model_path, paths are relative to the working folder. */
void ts_origin_context_init (TsOriginContext *context, const char *model_path);
void ts_origin_context_clear (TsOriginContext *context);

/* Data that is to be included, but has moved or changed, is only linked to unless @needed. */
json_t *ts_origin_to_json (const TsOrigin *origin, TsOriginContext *context, gboolean needed,
                           TsJob *job, GError **error);
TsOrigin *ts_origin_from_json (json_t *json, TsOriginContext *context, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TsOriginContext, ts_origin_context_clear)
