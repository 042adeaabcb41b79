#include "analysis/stepper/step.h"

#include "base/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* About as many characters of a formula as fit on a page, where LaTeX breaks no lines itself. */
#define LATEX_LINE 54

static void
free_section (gpointer data)
{
  TsSection *section = data;

  g_array_unref (section->equations);
  g_free (section);
}

TsStep *
ts_step_new (void)
{
  TsStep *step = g_new0 (TsStep, 1);

  step->sections = g_ptr_array_new_with_free_func (free_section);
  step->strings = g_ptr_array_new_with_free_func (g_free);
  return step;
}

void
ts_step_free (TsStep *step)
{
  g_ptr_array_unref (step->sections);
  g_ptr_array_unref (step->strings);
  g_free (step);
}

const char *
ts_step_keep (TsStep *step, char *text)
{
  g_ptr_array_add (step->strings, text);
  return text;
}

TsSection *
ts_step_add_section (TsStep *step, const char *heading, const char *rule)
{
  TsSection *section = g_new0 (TsSection, 1);

  section->heading = heading;
  section->rule = rule;
  section->equations = g_array_new (FALSE, FALSE, sizeof (TsEquation));
  g_ptr_array_add (step->sections, section);
  return section;
}

/* What stands around each piece of a step. */
typedef struct
{
  const char *title[2], *heading[2], *rule[2], *note[2], *equations[2], *equation[2], *comment[2];
  const char *align;
} Frames;

static const Frames text_frames = {
  .title = { "== ", " ==\n" },
  .heading = { "\n", "\n" },
  .rule = { "  ", "\n" },
  .note = { "  ", "\n" },
  .equations = { "", "" },
  .equation = { "    ", "\n" },
  .comment = { "   (", ")" },
  .align = " ",
};

static const Frames latex_frames = {
  .title = { "\\subsection*{", "}\n" },
  .heading = { "\n\\subsubsection*{", "}\n" },
  .rule = { "\\[ ", " \\]\n" },
  .note = { "", "\n" },
  .equations = { "\\begin{align*}\n", "\\end{align*}\n" },
  .equation = { "  ", " \\\\\n" },
  .comment = { " && \\text{", "}" },
  .align = " &",
};

typedef struct
{
  GString *out;
  TsFormulaFormat format;
  const Frames *frames;
} Writer;

static void
escape_latex (GString *out, const char *text)
{
  for (const char *p = text; *p != '\0'; p++)
    if (strchr ("#$%&_{}", *p) != NULL)
      g_string_append_printf (out, "\\%c", *p);
    else if (strchr ("\\^~<>|", *p) != NULL)
      g_string_append_printf (out, "\\texttt{\\char%d}", *p);
    else
      g_string_append_c (out, *p);
}

static void
write_words (const Writer *writer, const char *const frame[2], const char *text)
{
  g_autofree char *harmless = text != NULL ? ts_text_escape_controls (text) : NULL;

  if (text == NULL)
    return;

  g_string_append (writer->out, frame[0]);
  if (writer->format == TS_FORMULA_LATEX)
    escape_latex (writer->out, harmless);
  else
    g_string_append (writer->out, harmless);
  g_string_append (writer->out, frame[1]);
}

/* Breaks lines between terms, and then gives the result a line of its own. */
static void
append_latex_working (GString *formula, const char *working)
{
  g_auto (GStrv) terms = g_strsplit (working, " + ", -1);
  glong column = 0;

  for (int i = 0; terms[i] != NULL; i++)
    {
      glong length = g_utf8_strlen (terms[i], -1);
      gboolean wraps = i > 0 && column + length > LATEX_LINE;

      g_string_append (formula, wraps ? " \\\\\n    &\\quad + " : i > 0 ? " + " : "");
      g_string_append (formula, terms[i]);
      column = (wraps ? 0 : column) + length + 3;
    }
  g_string_append (formula,
                   g_utf8_strlen (working, -1) > LATEX_LINE - 14 ? " \\\\\n    &= " : " = ");
}

static void
write_equation (const Writer *writer, const TsEquation *equation, gboolean comparison)
{
  g_autoptr (GString) formula = g_string_new (equation->left);

  g_string_append_printf (formula, "%s%s ", writer->frames->align, equation->assigns ? "←" : "=");
  if (equation->working != NULL && writer->format == TS_FORMULA_LATEX)
    append_latex_working (formula, equation->working);
  else if (equation->working != NULL)
    g_string_append_printf (formula, "%s = ", equation->working);
  ts_formula_append_number (formula, equation->value);

  g_string_append (writer->out, writer->frames->equation[0]);
  ts_formula_set (writer->out, formula->str, writer->format);
  write_words (writer, writer->frames->comment, comparison ? _ ("analytic") : equation->comment);
  if (comparison)
    {
      g_string_assign (formula, writer->format == TS_FORMULA_LATEX ? " && " : "   ");
      ts_formula_append_number (formula, equation->numeric);
      ts_formula_set (writer->out, formula->str, writer->format);
      write_words (writer, writer->frames->comment, _ ("numeric"));
    }
}

static void
write_rule (const Writer *writer, const char *rule)
{
  g_auto (GStrv) formulas = g_strsplit (rule != NULL ? rule : "", ";", -1);

  for (int i = 0; formulas[i] != NULL; i++)
    {
      g_string_append (writer->out, writer->frames->rule[0]);
      ts_formula_set (writer->out, formulas[i], writer->format);
      g_string_append (writer->out, writer->frames->rule[1]);
    }
}

static void
write_section (const Writer *writer, const TsSection *section)
{
  const Frames *frames = writer->frames;
  guint n = section->equations->len;

  write_words (writer, frames->heading, section->heading);
  write_rule (writer, section->rule);
  for (guint i = 0; i < n; i++)
    {
      g_string_append (writer->out, i == 0 ? frames->equations[0] : frames->equation[1]);
      write_equation (writer, &g_array_index (section->equations, TsEquation, i),
                      section->comparison);
    }
  if (n > 0)
    g_string_append_printf (writer->out, "\n%s", frames->equations[1]);
  write_words (writer, frames->note, section->note);
}

void
ts_step_write (const TsStep *step, TsFormulaFormat format, GString *out)
{
  Writer writer = { out, format, format == TS_FORMULA_LATEX ? &latex_frames : &text_frames };

  write_words (&writer, writer.frames->title, step->title);
  for (guint i = 0; i < step->sections->len; i++)
    write_section (&writer, g_ptr_array_index (step->sections, i));
}
