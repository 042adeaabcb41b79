/* A window that offers every sample, with a picture of its data, and a blank canvas. */

#pragma once

#include "document/document.h"

#include <adwaita.h>

#define TS_TYPE_GALLERY (ts_gallery_get_type ())
G_DECLARE_FINAL_TYPE (TsGallery, ts_gallery, TS, GALLERY, AdwWindow)

/* What is chosen opens in @document. */
void ts_gallery_present (GtkWindow *parent, TsDocument *document);
