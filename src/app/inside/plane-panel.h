/* The base of a view that is worked out, in the background, from the plane and the model on show.
 * The last picture stays up while the next is computed. */

#pragma once

#include "app/widgets/plot-panel.h"

#define TS_TYPE_PLANE_PANEL (ts_plane_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (TsPlanePanel, ts_plane_panel, TS, PLANE_PANEL, TsPlotPanel)

struct _TsPlanePanelClass
{
  TsPlotPanelClass parent_class;

  gboolean (*applies) (const TsModel *model);

  /* On another thread. */
  gpointer (*compute) (TsPlane *plane, const TsModel *model, int target, TsJob *job);
  GDestroyNotify free_picture;

  /* @picture lasts until the next call. */
  void (*show) (TsPlanePanel *self, gconstpointer picture);

  /* For the arrow keys on the plot, with −1 or 1. */
  void (*move) (TsPlanePanel *self, int direction);
};
