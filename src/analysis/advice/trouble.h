/* What can be wrong with a run, and what is said about it. */

#pragma once

#include "run/snapshot.h"

typedef enum
{
  TS_TROUBLE_DIVERGING,
  TS_TROUBLE_OVERFITTING,
  TS_TROUBLE_SAME_UNITS,
  TS_TROUBLE_DEAD_UNITS,
  TS_TROUBLE_SATURATED_UNITS,
  TS_TROUBLE_VANISHING,
  TS_TROUBLE_EXPLODING,
  TS_TROUBLE_LINEAR,
  TS_TROUBLE_GUESSING,
  TS_TROUBLE_STALLED,
} TsTrouble;

/* The texts are translated and static. */
typedef struct
{
  TsTrouble trouble;
  const char *sentence;
  const char *cure;    /* a button's label; NULL if no setting would help */
  TsSettings settings; /* with the cure, to be resolved */
  gboolean restart;    /* the weights are spoilt, so the cure starts afresh */
  gboolean from_best;  /* the cure goes on from the best epoch */
} TsAdvice;
