/* What a window shows, with instructions, as a lesson of one step that needs no other file. */

#pragma once

#include "document/document.h"

typedef struct
{
  char *title;
  char *instructions;
  char *show; /* names of pages and views, separated by semicolons */
  TsDataset *dataset;
  TsModel *model;
  TsSettings settings; /* to go on with, which may be newer than the model's */
} TsHandout;

/* The text of the lesson file. Blocks, since it reads the data again. */
char *ts_handout_format (const TsHandout *handout, TsJob *job, GError **error);
