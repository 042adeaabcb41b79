/* Makes the glossary's terms explain themselves where they appear. */

#pragma once

#include <adwaita.h>

/* Any caption in @window that is a term, and has no tooltip of its own, gets its meaning as one. */
void ts_term_tips_install (GtkWidget *window);

/* The meaning of @label's caption, or NULL. */
const char *ts_term_tips_explain (GtkLabel *label);

/* Shows plain @text, with the first use of each term as a link whose address is its meaning. The
 * label is hidden if @text is NULL. */
void ts_term_tips_show_text (GtkLabel *label, const char *text);
