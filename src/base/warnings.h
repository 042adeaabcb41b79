/* A list of translated sentences about what was left out or guessed, each with its remedy. */

#pragma once

#include "base/remedy.h"

typedef struct
{
  char *text;
  TsRemedy remedy;
} TsWarning;

typedef struct
{
  guint n;
  TsWarning *items;
} TsWarnings;

TsWarnings *ts_warnings_new (void);

/* These take over @text. */
void ts_warnings_add (TsWarnings *warnings, char *text);
void ts_warnings_add_curable (TsWarnings *warnings, TsRemedy remedy, char *text);

/* Adds copies. Here and below, NULL stands for an empty list. */
void ts_warnings_extend (TsWarnings *warnings, const TsWarnings *more);

static inline guint
ts_warnings_count (const TsWarnings *warnings)
{
  return warnings != NULL ? warnings->n : 0;
}

/* Each as by ts_remedy_spell_out(). */
GStrv ts_warnings_spell_out (const TsWarnings *warnings);
void ts_warnings_free (TsWarnings *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsWarnings, ts_warnings_free)
