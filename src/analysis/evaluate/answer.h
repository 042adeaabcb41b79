/* A model's answer for one record, in words. */

#pragma once

#include "model/model.h"

typedef struct
{
  int index; /* of the class or target */
  char *name;
  char *value;
  double share; /* a probability; NAN for a regression's value */
} TsAnswerLine;

typedef struct
{
  char *subject;  /* "Prediction for species" */
  char *headline; /* the class, the labels that apply, or a lone target's value; may be NULL */
  GArray *lines;  /* of TsAnswerLine: each target, or the likeliest classes */
  char *note;     /* its interval, or a threshold that was moved; may be NULL */
} TsAnswer;

/* The share that its intervals hold, or 0 if it has none. */
double ts_answer_get_share (const TsModel *model);

/* A sentence on its threshold, or NULL if that is the usual one. */
char *ts_answer_describe_threshold (const TsModel *model);

TsAnswer *ts_answer_new (const TsModel *model, const double *record);
void ts_answer_free (TsAnswer *answer);

/* Which row of the table this row of the dataset is, and what its target holds. */
char *ts_answer_describe_truth (const TsDataset *dataset, gsize row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsAnswer, ts_answer_free)
