/* A statement about a window that is true or false, such as “cost < 0.1”. A lesson uses them to
 * notice that a step has been done, and to say nothing of the outcome that is not so. */

#pragma once

#include "document/document.h"
#include "run/trials/sweep.h"

typedef struct
{
  char *text;
  int quantity; /* negative if it is about the setting */
  TsSetting setting;
  TsSettings settings; /* hold the value that the setting is compared with */
  int orders;          /* a bit each for less, equal and greater, if that makes it true */
  double number;
  char *word;
} TsClaim;

/* What claims are judged on. Any thread may read it. */
typedef struct
{
  TsSnapshot *snapshot;
  TsModel *model; /* of the moment shown, like the next three */
  gint64 epoch;
  double cost;
  TsStop stop;
  guint n_runs;
  TsFocus focus;
  TsSweep *sweep;     /* or NULL */
  GPtrArray *showing; /* the names of the parts of the window that are on screen; its maker's job */
} TsScene;

TsClaim *ts_claim_parse (const char *text, GError **error);
void ts_claim_free (TsClaim *claim);

/* The part of the window that it asks about, or NULL. */
const char *ts_claim_get_place (const TsClaim *claim);

/* The document must have a dataset. @sweep may be NULL. */
TsScene *ts_scene_new (TsDocument *document, TsSweep *sweep);
void ts_scene_free (TsScene *scene);

/* The first of @claims that is false, with what was found instead; or NULL. It may score the model,
 * so call it off the main thread. */
char *ts_scene_refute (const TsScene *scene, const GPtrArray *claims, TsJob *job);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsClaim, ts_claim_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsScene, ts_scene_free)
