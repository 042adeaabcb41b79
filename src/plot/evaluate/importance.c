#include "plot/evaluate/importance.h"

#include "plot/label.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 12.0
#define GAP 8.0
#define TALLEST_ROW 36.0
#define SUMMARY_INPUTS 5

typedef struct
{
  int n;
  double row_height;
  double names_width;
  double zero; /* where the bars start */
  double scale;
} Layout;

static const char *
get_name (const TsImportance *importance, int rank)
{
  return ts_column_get_title (&importance->encoder->inputs[importance->inputs[rank].input]);
}

static Layout
lay_out (const TsImportance *importance, double width, double height, const TsPalette *palette)
{
  TsRect number = ts_label_measure (palette, "-00.000", NULL);
  double room = height - 2 * MARGIN - 2 * number.height;
  double least = 0, most = 0.01;
  Layout layout = { (int) CLAMP (room / (number.height + 4), 1, importance->encoder->n_inputs) };

  layout.row_height = floor (MIN (room / layout.n, TALLEST_ROW));
  for (int i = 0; i < layout.n; i++)
    {
      const TsReliance *reliance = &importance->inputs[i];

      layout.names_width = MAX (layout.names_width,
                                ts_label_measure (palette, get_name (importance, i), NULL).width);
      least = fmin (least, reliance->rise - reliance->deviation);
      most = fmax (most, reliance->rise + reliance->deviation);
    }
  layout.names_width = MIN (layout.names_width, width / 3);
  layout.scale = (width - 2 * (MARGIN + GAP) - layout.names_width - number.width) / (most - least);
  layout.zero = round (MARGIN + layout.names_width + GAP - least * layout.scale);
  return layout;
}

static void
draw_bar (cairo_t *cr, const TsPalette *palette, const Layout *layout, const TsReliance *reliance,
          double y)
{
  double thickness = 2 * round (0.3 * layout->row_height);
  double length = reliance->rise * layout->scale, spread = reliance->deviation * layout->scale;

  ts_rect_add_rounded (
      cr, &(TsRect){ layout->zero + MIN (length, 0), y - thickness / 2, fabs (length), thickness },
      3);
  ts_color_fill (cr, palette->neutral, 0.85);

  ts_rect_fill (cr, (TsRect){ layout->zero + length - spread, y - 0.75, 2 * spread, 1.5 },
                palette->text, 0.75);
}

static void
draw_row (cairo_t *cr, const TsPalette *palette, const Layout *layout,
          const TsImportance *importance, int rank)
{
  const TsReliance *reliance = &importance->inputs[rank];
  double y = round (MARGIN / 2 + (rank + 0.5) * layout->row_height);
  double end = layout->zero + fmax (reliance->rise + reliance->deviation, 0) * layout->scale;
  g_autofree char *rise = ts_importance_format (importance, reliance->rise);

  ts_label_draw (cr, palette, get_name (importance, rank), MARGIN + layout->names_width, y,
                 &(TsLabelStyle){ 1, 0.5, layout->names_width, .color = &palette->text });
  if (isfinite (reliance->rise))
    draw_bar (cr, palette, layout, reliance, y);
  ts_label_draw (cr, palette, rise, end + GAP, y, &(TsLabelStyle){ 0, 0.5 });
}

static char *
describe_measure (const TsImportance *importance, int n_shown)
{
  g_autofree char *loss = ts_importance_format (importance, importance->loss);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Rise in loss from %s when the column is shuffled"), loss);
  if (n_shown < importance->encoder->n_inputs)
    g_string_append_printf (g_string_append (text, " · "), _ ("Top %d of %d"), n_shown,
                            importance->encoder->n_inputs);
  if (importance->sampled)
    g_string_append_printf (g_string_append (text, " · "),
                            ngettext ("%'zu row sampled", "%'zu rows sampled", importance->n_rows),
                            importance->n_rows);
  return g_string_free (text, FALSE);
}

void
ts_importance_plot_draw (cairo_t *cr, double width, double height, const TsPalette *palette,
                         gpointer data)
{
  const TsImportance *importance = data;
  Layout layout = lay_out (importance, width, height, palette);
  g_autofree char *caption = describe_measure (importance, layout.n);
  g_autofree char *whiskers = g_strdup_printf (
      ngettext ("Whiskers: ± one standard deviation over %d shuffle",
                "Whiskers: ± one standard deviation over %d shuffles", importance->n_shuffles),
      importance->n_shuffles);
  TsLabelStyle centred = { 0.5, 1, width - 2 * MARGIN };
  double top = ts_label_draw (cr, palette, whiskers, width / 2, height - MARGIN, &centred).y;

  ts_rect_fill (cr, (TsRect){ layout.zero - 1, MARGIN / 2, 1, layout.n * layout.row_height },
                palette->grid, 1);

  for (int rank = 0; rank < layout.n; rank++)
    draw_row (cr, palette, &layout, importance, rank);
  ts_label_draw (cr, palette, caption, width / 2, top, &centred);
}

char *
ts_importance_plot_summarize (const TsImportance *importance)
{
  int n = MIN (importance->encoder->n_inputs, SUMMARY_INPUTS);
  g_autofree char *measure = describe_measure (importance, n);
  GString *text = g_string_new (measure);

  for (int rank = 0; rank < n; rank++)
    {
      g_autofree char *rise = ts_importance_format (importance, importance->inputs[rank].rise);

      g_string_append_printf (text, "\n%s: %s", get_name (importance, rank), rise);
    }
  return g_string_free (text, FALSE);
}

const char *
ts_importance_plot_find (const TsImportance *importance, double width, double height,
                         const TsPalette *palette, double y)
{
  Layout layout = lay_out (importance, width, height, palette);
  double rank = floor ((y - MARGIN / 2) / layout.row_height);

  if (!(rank >= 0 && rank < layout.n))
    return NULL;
  return importance->encoder->inputs[importance->inputs[(int) rank].input].name;
}
