/* The picture layout that all the views of one document share. Its "turned" property swaps lines
 * and columns, and lasts until other data is opened. */

#pragma once

#include "analysis/pictures/layout.h"
#include "document/document.h"

#define TS_TYPE_PICTURES (ts_pictures_get_type ())
G_DECLARE_FINAL_TYPE (TsPictures, ts_pictures, TS, PICTURES, GObject)

/* Belongs to @document. */
TsPictures *ts_pictures_get (TsDocument *document);

/* Of the model on show and its data; NULL unless the rows are pictures. Borrowed. */
TsPictureLayout *ts_pictures_get_layout (TsDocument *document);
gboolean ts_pictures_are_turned (TsDocument *document);

/* Calls @func with @object after each turn, for as long as @object lives. */
void ts_pictures_follow_turn (TsDocument *document, GCallback func, gpointer object);
