/* Offers one encoding for a file that is not UTF-8: a few of its lines as they would then read, and
 * a button, which emits "chosen". */

#pragma once

#include <gtk/gtk.h>

#define TS_TYPE_ENCODING_OFFER (ts_encoding_offer_get_type ())
G_DECLARE_FINAL_TYPE (TsEncodingOffer, ts_encoding_offer, TS, ENCODING_OFFER, GtkBox)

/* @label has a mnemonic. */
TsEncodingOffer *ts_encoding_offer_new (const char *encoding, const char *label);

/* @lines hold TsPreviewLine, and @faulty is the number of the one that is not UTF-8. */
void ts_encoding_offer_show (TsEncodingOffer *self, const GArray *lines, gsize faulty);
