/* Appends the parts of a page that needs no other file, and prints well. Every text is plain, and
 * is escaped here; tags and classes are the caller's own constants. */

#pragma once

#include "plot/image.h"

/* Everything up to the body's first element, and everything after its last. */
void ts_html_begin (GString *html, const char *title);
void ts_html_end (GString *html);

/* @css_class may be NULL. */
void ts_html_open (GString *html, const char *tag, const char *css_class);
void ts_html_close (GString *html, const char *tag);

/* A whole element; nothing if @text is NULL. The second frees @text. */
void ts_html_add (GString *html, const char *tag, const char *css_class, const char *text);
void ts_html_take (GString *html, const char *tag, const char *css_class, char *text);

/* Of the text rows of base/text-rows.h. A table's first row is its headings, and its columns from
 * @n_words on are numbers. Facts are pairs of a name and a value. */
void ts_html_add_table (GString *html, const GPtrArray *rows, int n_words);
void ts_html_add_facts (GString *html, const GPtrArray *facts);

/* Half as wide as the page, unless @wide. Takes @summary, which stands for the picture where that
 * cannot be seen. */
void ts_html_add_figure (GString *html, const TsFigure *figure, gboolean wide, char *summary);
