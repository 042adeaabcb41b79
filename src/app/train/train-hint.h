/* Says that the network is untrained or still learning, and offers to train or pause it. It folds
 * away otherwise. For the pages that have no transport of their own. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_TRAIN_HINT (ts_train_hint_get_type ())
G_DECLARE_FINAL_TYPE (TsTrainHint, ts_train_hint, TS, TRAIN_HINT, TsPanel)

/* Whether the network on show is only guessing. */
gboolean ts_train_hint_is_untrained (TsDocument *document);
