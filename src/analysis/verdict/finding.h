/* Something that the user should know before believing a score, in one sentence, with its cure. */

#pragma once

#include "base/json.h"

typedef enum
{
  /* About the data. */
  TS_FINDING_LEAK,
  TS_FINDING_DUPLICATES,
  TS_FINDING_MISSING_CODE,
  TS_FINDING_OUTLIER,

  /* About a trained model. */
  TS_FINDING_RARE_CLASS,
  TS_FINDING_NO_BETTER,
  TS_FINDING_OVERFITTING,
} TsFindingKind;

/* Its texts are translated and plain. */
typedef struct
{
  TsFindingKind kind;
  GStrv columns;
  char *text;
  gboolean is_handled;   /* the right thing was done, and the cure only overrules it */
  gboolean spoils_score; /* so that a low one says nothing about the model */

  const char *cure; /* a button's label, or NULL */
  GStrv options;    /* the cure: names and values in turn, as on the command line */
} TsFinding;

/* An array of TsFinding pointers, which it owns. */
GPtrArray *ts_findings_new (void);

/* Takes @text. @column may be NULL. */
TsFinding *ts_findings_add (GPtrArray *findings, TsFindingKind kind, const char *column,
                            char *text);

/* Adds copies of those in @more. */
void ts_findings_extend (GPtrArray *findings, const GPtrArray *more);

/* The first of that kind, or NULL. */
const TsFinding *ts_findings_find (const GPtrArray *findings, TsFindingKind kind);

/* The first that is not handled, or NULL. */
const TsFinding *ts_findings_find_open (const GPtrArray *findings);

/* Adds an option to the cure. @label is static. */
void ts_finding_offer (TsFinding *finding, const char *label, const char *option,
                       const char *value);

/* For the command line: the text, and then the cure's options in brackets. */
char *ts_finding_spell_out (const TsFinding *finding);
json_t *ts_findings_to_json (const GPtrArray *findings);
