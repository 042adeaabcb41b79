/* The views of the Train page, and the card that each lies in.
 *
 * A view is a TsPanel whose child is a vertical box. That begins with a header, a box that begins
 * with a label for the title. TsPlotPanel is a base that has all this. */

#pragma once

#include "document/document.h"

typedef enum
{
  TS_CARD_LEFT,
  TS_CARD_RIGHT,
  TS_CARD_BOTTOM,
  TS_N_CARDS,
} TsCardPlace;

typedef struct
{
  const char *name; /* for the window's `view` action, and the name of its widget */
  const char *title;
  TsCardPlace place;
  GType (*get_type) (void);

  /* Asked whenever the document changes, so it must be quick. NULL for always. */
  gboolean (*applies) (TsDocument *document);
} TsTrainView;

/* Ends with a NULL name. The first of each card always applies. */
extern const TsTrainView ts_train_views[];

/* NULL if there is none. */
const TsTrainView *ts_train_view_find (const char *name);
