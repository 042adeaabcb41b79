#include "analysis/stepper/formula.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static const struct
{
  const char *symbol;
  const char *latex;
} commands[] = {
  { "Θ", "\\Theta " }, { "θ", "\\theta " },      { "α", "\\alpha " },   { "β", "\\beta " },
  { "γ", "\\gamma " }, { "δ", "\\delta " },      { "η", "\\eta " },     { "λ", "\\lambda " },
  { "σ", "\\sigma " }, { "Σ", "\\sum" },         { "∂", "\\partial " }, { "ŷ", "\\hat{y}" },
  { "×", "\\times" },  { "⋯", "\\cdots" },       { "←", "\\gets" },     { "≥", "\\geq" },
  { "−", "-" },        { "½", "\\tfrac12" },     { "′", "'" },          { "∞", "\\infty" },
  { "≈", "\\approx" }, { "ε", "\\varepsilon " },
};

/* What Unicode has of each, for plain text. */
static const char plain_scripts[] = "0123456789()−,hijkl";
static const char subscripts[] = "₀₁₂₃₄₅₆₇₈₉₍₎₋,ₕᵢⱼₖₗ";
static const char superscripts[] = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁻,ʰⁱʲᵏˡ";

static void
set_latex_symbol (GString *out, const char *symbol, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_has_prefix (symbol, commands[i].symbol))
      {
        g_string_append (out, commands[i].latex);
        return;
      }
  g_string_append_len (out, symbol, (gssize) length);
}

static void
set_markup_symbol (GString *out, gunichar symbol)
{
  if (symbol == '<' || symbol == '>')
    g_string_append_printf (out, "&#%u;", symbol);
  else if (g_unichar_isalpha (symbol))
    {
      gboolean greek_capital = g_unichar_isupper (symbol) && symbol > 0x390;

      g_string_append_printf (out, "<span face='serif' style='%s'>",
                              greek_capital ? "normal" : "italic");
      g_string_append_unichar (out, symbol);
      g_string_append (out, "</span>");
    }
  else
    g_string_append_unichar (out, symbol);
}

static void
set_plain_script (GString *out, const char *script, char mark)
{
  gsize start = out->len;

  for (const char *p = script; *p != '\0'; p = g_utf8_next_char (p))
    {
      const char *found = g_utf8_strchr (plain_scripts, -1, g_utf8_get_char (p));

      if (found == NULL)
        {
          g_string_truncate (out, start);
          g_string_append_printf (out, "%c(%s)", mark, script);
          return;
        }
      found = g_utf8_offset_to_pointer (mark == '_' ? subscripts : superscripts,
                                        g_utf8_pointer_to_offset (plain_scripts, found));
      g_string_append_unichar (out, g_utf8_get_char (found));
    }
}

/* These two take the rest of a formula, and return what is left after their part of it. */
static const char *
set_script (GString *out, const char *rest, TsFormulaFormat format)
{
  g_autofree char *script = g_strndup (rest + 2, strcspn (rest + 2, "}"));
  gboolean low = rest[0] == '_';

  if (format == TS_FORMULA_TEXT)
    set_plain_script (out, script, rest[0]);
  else
    {
      gboolean markup = format == TS_FORMULA_MARKUP;

      g_string_append (out, markup ? (low ? "<sub>" : "<sup>") : (low ? "_{" : "^{"));
      ts_formula_set (out, script, format);
      g_string_append (out, markup ? (low ? "</sub>" : "</sup>") : "}");
    }
  return rest + strlen (script) + 3;
}

static const char *
set_word (GString *out, const char *rest, TsFormulaFormat format)
{
  int length = (int) strcspn (rest + 1, "'");

  g_string_append_printf (out, format == TS_FORMULA_LATEX ? "\\operatorname{%.*s}" : "%.*s", length,
                          rest + 1);
  return rest + length + 2;
}

void
ts_formula_set (GString *out, const char *formula, TsFormulaFormat format)
{
  const char *rest = formula;

  while (*rest != '\0')
    if (*rest == '_' || *rest == '^')
      rest = set_script (out, rest, format);
    else if (*rest == '\'')
      rest = set_word (out, rest, format);
    else
      {
        const char *next = g_utf8_next_char (rest);

        if (format == TS_FORMULA_LATEX)
          set_latex_symbol (out, rest, next - rest);
        else if (format == TS_FORMULA_MARKUP)
          set_markup_symbol (out, g_utf8_get_char (rest));
        else
          g_string_append_len (out, rest, next - rest);
        rest = next;
      }
}

static char *
format_size (double size)
{
  char full[G_ASCII_DTOSTR_BUF_SIZE];
  gsize length;

  g_ascii_formatd (full, sizeof full, "%#." G_STRINGIFY (TS_FORMULA_DIGITS) "g", size);
  length = strcspn (full, "e");
  if (full[length - 1] == '0' && full[length - 2] != '0' && g_ascii_isdigit (full[length - 2]))
    return g_strdup (full);
  return ts_text_format_number (size, TS_FORMULA_DIGITS);
}

void
ts_formula_append_number (GString *formula, double value)
{
  g_autofree char *size = isfinite (value) ? format_size (fabs (value)) : NULL;
  const char *mark = size != NULL ? strchr (size, 'e') : NULL;

  if (value < 0)
    g_string_append (formula, "−");
  if (mark != NULL)
    g_string_append_printf (formula, "%.*s×10^{%s%d}", (int) (mark - size), size,
                            mark[1] == '-' ? "−" : "", (int) g_ascii_strtoll (mark + 2, NULL, 10));
  else
    g_string_append (formula, size != NULL ? size : isnan (value) ? "'NaN'" : "∞");
}

gboolean
ts_formula_parse_number (const char *text, float *value)
{
  g_autofree char *narrow = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) number = g_string_new (narrow);
  const char *start;
  char *end;

  g_string_replace (number, "−", "-", 0);
  start = g_strstrip (g_strdelimit (number->str, ",", '.'));
  *value = (float) g_ascii_strtod (start, &end);
  return end != start && *end == '\0' && isfinite (*value);
}
