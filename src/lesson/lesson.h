/* A lesson, as read from its file: see docs/lessons.md. It is only data, and can name no file.
 * Immutable and reference-counted. */

#pragma once

#include "lesson/claim.h"

#define TS_LESSON_SUFFIX ".lesson"
#define TS_LESSON_MAX_BYTES ((gsize) 8 * 1000 * 1000)

/* The experiment that a step begins with. */
typedef struct
{
  TsSource *source; /* a sample, or text */
  TsOptions options;
  GBytes *weights; /* floats, or NULL */
  double pace;
  gboolean opens; /* it names its data, so the runs of earlier steps go */
} TsSetup;

typedef enum
{
  TS_MOVE_SET,
  TS_MOVE_WEIGHTS,
  TS_MOVE_TRAIN,
  TS_MOVE_BEST,
  TS_MOVE_SHOW,
  TS_MOVE_PRESS,
  TS_MOVE_SWEEP,
} TsMoveKind;

/* One thing that a student does. */
typedef struct
{
  TsMoveKind kind;
  GStrv words; /* after the verb */
  GBytes *weights;
} TsMove;

/* The texts are plain, in the user's language, and NULL if absent. */
typedef struct
{
  char *text;
  char *task;
  char *result;
  TsSetup *setup;   /* NULL until a step has data */
  gboolean sets_up; /* else it goes on from the step before, whose setup that is */
  GPtrArray *show;  /* of names, as is the next */
  GPtrArray *point;
  GPtrArray *moves;
  GPtrArray *until; /* of TsClaim, as is the next */
  GPtrArray *expect;
} TsLessonStep;

typedef struct
{
  char *name; /* if it is built in */
  char *title;
  char *summary;
  GPtrArray *steps;
} TsLesson;

typedef enum
{
  TS_NAMES_PLACES,   /* that can be shown */
  TS_NAMES_BUTTONS,  /* that can be pressed */
  TS_NAMES_CONTROLS, /* that can be pointed at */
} TsNames;

/* Lists the parts of the window, which only the window knows. */
typedef GStrv (*TsNamesFunc) (TsNames which);

/* The error's message names the line. */
TsLesson *ts_lesson_parse (const char *text, gsize size, TsNamesFunc list_names, GError **error);
TS_DECLARE_COUNTED (TsLesson, ts_lesson)

/* For the table that a lesson holds. */
TsSource *ts_lesson_create_source (const char *title, GBytes *table, const TsDataOptions *options);
