/* All that the picture of a network shows, worked out once for one set of weights. Immutable. */

#pragma once

#include "analysis/network/folding.h"
#include "analysis/network/unit-maps.h"
#include "analysis/network/weight-picture.h"
#include "analysis/pictures/layout.h"
#include "engine/check/trace.h"

/* How far one row has come on its way through the network and back. */
typedef struct
{
  gsize row; /* of the dataset */
  int layer; /* −1 at the inputs, and the number of layers at the loss */
  gboolean backward;
  gboolean zhou; /* error terms are his g and e, not δ */
} TsPassage;

typedef struct
{
  TsFolding *folding;
  TsModel *model; /* as the folding shows it */
  TsWeightPictures *pictures;
  TsUnitMaps *maps;              /* NULL without a plane */
  TsPictureLayout *image_layout; /* NULL unless the inputs form an image */
  float *image;                  /* then the levels of a row of the data; NULL without data */
  TsModel *start;                /* then also the model with its start weights */

  /* The row that is being stepped through; the trace is NULL if none is. */
  TsPassage passage;
  float *x;
  TsTrace *trace;
} TsPortrait;

/* Whether a network is drawn with images, given the layout of its inputs or NULL. */
gboolean ts_portrait_shows_images (const TsPictureLayout *layout);

/* All but @folding may be NULL. A dataset or plane that its model was not made for is passed over.
 * With a @passage, whose arithmetic needs every input, @folding must leave every column open. */
TsPortrait *ts_portrait_new (TsFolding *folding, TsPictureLayout *layout, const TsDataset *dataset,
                             const TsPlane *plane, const TsPassage *passage);
void ts_portrait_free (TsPortrait *portrait);

/* The engine's pass over one row of a dataset that suits @model. */
TsTrace *ts_trace_row (const TsModel *model, const TsDataset *dataset, gsize row);

float ts_portrait_get_weight (const TsPortrait *portrait, TsUnit unit, int source);

/* For inputs that form an image: the weights of a unit of the first layer, without what is left of
 * their random start, which would drown the pattern. Until they have moved, that start itself.
 * There is one for each of the image's levels. */
float *ts_portrait_dup_pattern (const TsPortrait *portrait, int unit);

/* What the row being stepped through has left at @unit: its error term, whose letter then comes
 * back in @letter, or else its value. NAN if the row has not come that far. */
double ts_portrait_get_row_value (const TsPortrait *portrait, TsUnit unit, const char **letter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsPortrait, ts_portrait_free)
