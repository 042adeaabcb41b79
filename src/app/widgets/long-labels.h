/* Keeps every label and tooltip short enough to lay out. A name in a table may have a million
 * characters, and Pango takes minutes to wrap those. Sentences of all kinds quote names, so the
 * rule is applied where they all end up. */

#pragma once

#include <gtk/gtk.h>

/* Far more than any text of our own. */
#define TS_LONGEST_LABEL 4000

/* Call once, before any label is made. A longer label then keeps only its start and its end. */
void ts_long_labels_install (void);
