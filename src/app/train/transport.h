/* The buttons that drive a run, its figures, its pace and a line on how it stands. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_TRANSPORT (ts_transport_get_type ())
G_DECLARE_FINAL_TYPE (TsTransport, ts_transport, TS, TRANSPORT, TsPanel)

void ts_transport_focus_play (TsTransport *self);
