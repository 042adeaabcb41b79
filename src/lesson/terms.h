/* The glossary: the one place where the field's words are explained. */

#pragma once

#include <glib.h>

/* The texts are marked for translation, the word in the context “term”. */
typedef struct
{
  const char *word;
  const char *meaning;
  gboolean names_rows; /* so any caption that has the word is about it, as “Test accuracy” is */
  gboolean is_score;   /* so a caption that ends with it is about it, too */
} TsTerm;

/* Ends with a NULL word. */
extern const TsTerm ts_terms[];

const char *ts_term_get_word (const TsTerm *term);

/* Where @text first uses the term, in any case, or NULL. @length includes a plural's s. */
const char *ts_term_find_in (const TsTerm *term, const char *text, gsize *length);

/* The term that a short caption in the window is about, or NULL. */
const TsTerm *ts_term_for_caption (const char *caption);
