/* Reads numbers as people write them, whatever the locale: 1e-3, 28,7, 1,234.5, $12, 40%. */

#pragma once

#include <glib.h>

/* Those that a double holds exactly. */
#define TS_MAX_EXACT_POWER 22
extern const double ts_powers_of_ten[TS_MAX_EXACT_POWER + 1];

/* What a cell holds. A number's form tells what it reveals about the decimal mark. */
typedef enum
{
  TS_FORM_WHOLE,        /* 12 */
  TS_FORM_POINT,        /* 1.5 and 1,234,567 */
  TS_FORM_COMMA,        /* 1,5 and 1.234.567 */
  TS_FORM_UNSURE_POINT, /* 1.234 */
  TS_FORM_UNSURE_COMMA, /* 1,234 */
  TS_FORM_UNUSABLE,     /* infinite, or beyond single precision */
  TS_FORM_PLACEHOLDER,  /* "-" or "none": a gap among numbers, but a value among words */
  TS_FORM_WORD,
  TS_FORM_MISSING,
} TsForm;

static inline gboolean
ts_form_is_number (TsForm form)
{
  return form <= TS_FORM_UNSURE_COMMA;
}

/* @forms has a bit for each TsForm. */
static inline gboolean
ts_forms_have (guint forms, TsForm form)
{
  return (forms & 1 << form) != 0;
}

/* The decimal mark that unambiguous numbers such as 1.5 show, or 0 if @forms has both marks or
 * neither. */
static inline char
ts_forms_get_mark (guint forms)
{
  if (ts_forms_have (forms, TS_FORM_POINT) == ts_forms_have (forms, TS_FORM_COMMA))
    return 0;
  return ts_forms_have (forms, TS_FORM_POINT) ? '.' : ',';
}

/* @decimal_mark is '.', ',' or 0 for either, in which case the mark of an unsure number is taken as
 * a decimal one. Gives a number's form, TS_FORM_UNUSABLE or TS_FORM_WORD; @value is NAN for those.
 */
TsForm ts_number_parse (const char *text, gsize length, char decimal_mark, double *value);
