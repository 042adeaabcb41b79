#include "app/train/views.h"

#include "app/boundary/boundary-panel.h"
#include "app/cost/cost-panel.h"
#include "app/cost/gradients-panel.h"
#include "app/cost/rate-panel.h"
#include "app/cost/surface-panel.h"
#include "app/inside/space-panel.h"
#include "app/inside/terms-panel.h"
#include "app/network/network-panel.h"
#include "app/pictures/mistakes-panel.h"

#include <glib/gi18n.h>

const TsTrainView ts_train_views[] = {
  { "network", N_ ("Network"), TS_CARD_LEFT, ts_network_panel_get_type },
  { "gradients", N_ ("Gradients"), TS_CARD_LEFT, ts_gradients_panel_get_type,
    ts_gradients_panel_applies },

  { "boundary", N_ ("Decision Boundary"), TS_CARD_RIGHT, ts_boundary_panel_get_type },
  { "surface", N_ ("Cost Surface"), TS_CARD_RIGHT, ts_surface_panel_get_type,
    ts_surface_panel_applies },
  { "pictures", N_ ("Pictures"), TS_CARD_RIGHT, ts_mistakes_panel_get_type,
    ts_mistakes_panel_applies },
  { "units", N_ ("Sum of Units"), TS_CARD_RIGHT, ts_terms_panel_get_type, ts_terms_panel_applies },
  { "space", N_ ("Bending Space"), TS_CARD_RIGHT, ts_space_panel_get_type, ts_space_panel_applies },

  { "cost", N_ ("Cost"), TS_CARD_BOTTOM, ts_cost_panel_get_type },
  { "rate", N_ ("Learning Rate"), TS_CARD_BOTTOM, ts_rate_panel_get_type, ts_rate_panel_applies },

  { NULL },
};

const TsTrainView *
ts_train_view_find (const char *name)
{
  for (const TsTrainView *view = ts_train_views; view->name != NULL; view++)
    if (g_strcmp0 (view->name, name) == 0)
      return view;
  return NULL;
}
