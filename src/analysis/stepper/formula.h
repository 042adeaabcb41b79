/* Mathematics written once and set three ways.
 *
 * A formula is Unicode text in which _{…} is a subscript, ^{…} a superscript and '…' an upright
 * word. It never holds users' text. */

#pragma once

#include <glib.h>

#define TS_FORMULA_DIGITS 6

typedef enum
{
  TS_FORMULA_TEXT,
  TS_FORMULA_MARKUP, /* Pango's */
  TS_FORMULA_LATEX,  /* in math mode */
} TsFormulaFormat;

void ts_formula_set (GString *out, const char *formula, TsFormulaFormat format);

/* To six digits. A lone zero at the end stays, lest a digit seem lost: 0.5, but 0.209710. */
void ts_formula_append_number (GString *formula, double value);

/* Reads a typed number, with either decimal mark and either minus. FALSE unless it is finite. */
gboolean ts_formula_parse_number (const char *text, float *value);
