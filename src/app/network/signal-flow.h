/* When signal runs along the network's edges: over and over while training is slow enough to watch,
 * once for a single update, and through one layer at each step of the stepper. */

#pragma once

#include "document/document.h"
#include "plot/network/layout.h"

#include <adwaita.h>

typedef struct
{
  AdwAnimation *animation; /* its value is the time of ts_network_flow_draw() */
  TsFocus focus;
  gint64 update;
} TsSignalFlow;

/* @view is redrawn for each frame of the flow. */
void ts_signal_flow_init (TsSignalFlow *flow, GtkWidget *view);
void ts_signal_flow_clear (TsSignalFlow *flow);

/* @layout is that of the picture on show, or NULL. */
void ts_signal_flow_follow (TsSignalFlow *flow, TsDocument *document,
                            const TsNetworkLayout *layout);
gboolean ts_signal_flow_is_running (const TsSignalFlow *flow);
