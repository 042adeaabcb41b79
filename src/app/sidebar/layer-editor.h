/* Adds and removes hidden layers, and sets the units and the activation of each. */

#pragma once

#include "app/widgets/panel.h"

#define TS_TYPE_LAYER_EDITOR (ts_layer_editor_get_type ())
G_DECLARE_FINAL_TYPE (TsLayerEditor, ts_layer_editor, TS, LAYER_EDITOR, TsPanel)
