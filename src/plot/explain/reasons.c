#include "plot/explain/reasons.h"

#include "plot/label.h"

#include <glib/gi18n.h>

#define MARGIN 12.0
#define GAP 8.0
#define TALLEST_LINE 34.0
#define MAX_STEPS 15
#define SUMMARY_STEPS 6

/* The first and the last line are levels, and the others steps between them. */
typedef struct
{
  char *name;
  char *figure;
  double from, to;
  gboolean is_level;
} Line;

static void
clear_line (gpointer data)
{
  g_free (((Line *) data)->name);
  g_free (((Line *) data)->figure);
}

static void
add_level (GArray *lines, const TsReasons *reasons, const char *name, double level)
{
  Line line = { g_strdup (name),
                ts_wording_format_answer (reasons->encoder, reasons->answer, level), level, level,
                TRUE };

  g_array_append_val (lines, line);
}

/* Takes @name. */
static void
add_step (GArray *lines, const TsReasons *reasons, char *name, double effect)
{
  double from = g_array_index (lines, Line, lines->len - 1).to;
  Line line = { NULL, ts_reasons_format_effect (reasons, effect), from, from + effect };

  line.name = name;
  g_array_append_val (lines, line);
}

static GArray *
list_lines (const TsReasons *reasons, int most_steps)
{
  int n = reasons->encoder->n_inputs, n_own = n <= most_steps ? n : most_steps - 1;
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));
  double rest = 0;

  g_array_set_clear_func (lines, clear_line);
  add_level (lines, reasons, _ ("Mean prediction"), reasons->base);
  for (int i = 0; i < n_own; i++)
    {
      const TsInput *input = &reasons->encoder->inputs[reasons->reasons[i].input];
      g_autofree char *value = ts_wording_format_value (input, reasons->reasons[i].value);

      add_step (lines, reasons, g_strjoin (" = ", ts_column_get_title (input), value, NULL),
                reasons->reasons[i].effect);
    }
  for (int i = n_own; i < n; i++)
    rest += reasons->reasons[i].effect;
  if (n_own < n)
    add_step (
        lines, reasons,
        g_strdup_printf (ngettext ("%d other column", "%d other columns", n - n_own), n - n_own),
        rest);
  add_level (lines, reasons, _ ("This row"), reasons->prediction);
  return lines;
}

static TsLabelStyle
choose_style (const Line *line, const TsPalette *palette, double align_x, double max_width)
{
  return (TsLabelStyle){ align_x, 0.5, max_width, .bold = line->is_level, .color = &palette->text };
}

/* @box is as high as the line, and runs from where its step begins to where it ends. */
static void
draw_mark (cairo_t *cr, const TsPalette *palette, const Line *line, TsRect box, gboolean last)
{
  double middle = box.y + box.height / 2, thickness = 2 * round (0.3 * box.height);

  if (!last)
    ts_rect_fill (cr, (TsRect){ box.x + box.width - 0.5, middle, 1, box.height }, palette->dim_text,
                  0.5);
  if (line->is_level)
    cairo_arc (cr, box.x, middle, 4.5, 0, 2 * G_PI);
  else
    cairo_rectangle (cr, box.x + MIN (box.width, 0) - 0.5, middle - thickness / 2,
                     fabs (box.width) + 1, thickness);
  ts_color_fill (cr,
                 line->is_level          ? palette->text
                 : line->to < line->from ? palette->negative
                                         : palette->positive,
                 1);
}

void
ts_reasons_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                      gpointer data)
{
  const TsReasons *reasons = data;
  g_autofree char *subject = ts_wording_name_answer (reasons->encoder, reasons->answer);
  double text_height = ts_label_get_height (palette), room = height - 2 * MARGIN - text_height;
  g_autoptr (GArray) lines =
      list_lines (reasons, (int) CLAMP (room / (text_height + 6) - 2, 2, MAX_STEPS));
  double line_height = floor (MIN (room / lines->len, TALLEST_LINE));
  double names = 0, figures = 0, low = INFINITY, high = -INFINITY, left, span;

  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);
      TsLabelStyle style = choose_style (line, palette, 0, 0);

      names = MAX (names, ts_label_measure (palette, line->name, &style).width);
      figures = MAX (figures, ts_label_measure (palette, line->figure, &style).width);
      low = fmin (low, line->to);
      high = fmax (high, line->to);
    }
  names = MIN (names, 0.5 * width);
  left = MARGIN + names + 2 * GAP;
  span = MAX (width - MARGIN - figures - 2 * GAP - left, 1);

  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);
      TsLabelStyle style = choose_style (line, palette, 1, names);
      double top = MARGIN / 2 + i * line_height;
      double from = round (span * (high > low ? (line->from - low) / (high - low) : 0.5)) + 0.5;
      double to = round (span * (high > low ? (line->to - low) / (high - low) : 0.5)) + 0.5;

      if (i % 2 == 1)
        ts_rect_fill (cr, (TsRect){ MARGIN / 2, top, width - MARGIN, line_height }, palette->text,
                      0.03);
      ts_label_draw (cr, palette, line->name, MARGIN + names, top + line_height / 2, &style);
      style.max_width = 0;
      ts_label_draw (cr, palette, line->figure, width - MARGIN, top + line_height / 2, &style);
      if (isfinite (from + to))
        draw_mark (cr, palette, line, (TsRect){ round (left) + from, top, to - from, line_height },
                   i + 1 == lines->len);
    }
  ts_label_draw (cr, palette, subject, width / 2, MARGIN + lines->len * line_height,
                 &(TsLabelStyle){ 0.5, 0, width - 2 * MARGIN });
}

char *
ts_reasons_plot_summarize (const TsReasons *reasons)
{
  g_autoptr (GArray) lines = list_lines (reasons, SUMMARY_STEPS);
  g_autofree char *subject = ts_wording_name_answer (reasons->encoder, reasons->answer);
  GString *text = g_string_new (subject);

  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (text, "\n%s: %s", g_array_index (lines, Line, i).name,
                            g_array_index (lines, Line, i).figure);
  return g_string_free (text, FALSE);
}
