/* What the files of the document may use of it, beyond app/document.h. */

#pragma once

#include "document/loader.h"
#include "document/player.h"
#include "document/work.h"

/* In the order in which listeners hear of changes that come together. */
typedef enum
{
  TS_CHANGED_DATA = 1 << 0,
  TS_CHANGED_SETTINGS = 1 << 1,
  TS_CHANGED_DATASET = 1 << 2,
  TS_CHANGED_PLANE = 1 << 3,
  TS_CHANGED_MODEL = 1 << 4,
  TS_CHANGED_RUN = 1 << 5,
  TS_CHANGED_FOCUS = 1 << 6,
  TS_CHANGED_LOADING = 1 << 7,
  TS_CHANGED_ALL = (1 << 8) - 1,
} TsChanges;

TsLoader *ts_document_get_loader (TsDocument *self);
TsPlayer *ts_document_get_player (TsDocument *self);
TsWork *ts_document_get_work (TsDocument *self);

/* What the next plan will ask for. They are there even before any data is. */
TsSettings *ts_document_get_wanted_settings (TsDocument *self);

/* Pauses the run, and replaces it with the outcome of @plan when that is ready. */
void ts_document_begin (TsDocument *self, TsPlan *plan);

void ts_document_announce (TsDocument *self, TsChanges changes);

/* Emits "problem", unless @error is NULL. */
void ts_document_report (TsDocument *self, const char *heading, const GError *error);
