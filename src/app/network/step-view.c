#include "app/network/step-view.h"

#include <glib/gi18n.h>

#define NO_BREAK "\u00a0"
#define RULE_SCALE 1.12

/* Widgets are reused from one step to the next, so that the scroll position holds while the
 * numbers change. */
typedef struct
{
  GtkWidget *box;
  GtkLabel *heading;
  GtkLabel *rule;
  GtkGrid *grid;
  GtkLabel *note;
} Block;

struct _TsStepView
{
  GtkBox parent_instance;

  GArray *blocks;
};

G_DEFINE_FINAL_TYPE (TsStepView, ts_step_view, GTK_TYPE_BOX)

static GtkLabel *
create_label (const char *classes)
{
  g_auto (GStrv) list = g_strsplit (classes, " ", -1);

  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "css-classes", list, NULL);
}

static void
add_block (TsStepView *self)
{
  g_autoptr (PangoAttrList) larger = pango_attr_list_new ();
  Block block = {
    .box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6),
    .heading = create_label ("heading"),
    .rule = create_label ("rule"),
    .grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL),
    .note = create_label ("caption dim-label"),
  };

  pango_attr_list_insert (larger, pango_attr_scale_new (RULE_SCALE));
  gtk_label_set_attributes (block.rule, larger);
  gtk_label_set_xalign (block.rule, 0.5F);
  gtk_label_set_justify (block.rule, GTK_JUSTIFY_CENTER);
  gtk_box_append (GTK_BOX (block.box), GTK_WIDGET (block.heading));
  gtk_box_append (GTK_BOX (block.box), GTK_WIDGET (block.rule));
  gtk_box_append (GTK_BOX (block.box), GTK_WIDGET (block.grid));
  gtk_box_append (GTK_BOX (block.box), GTK_WIDGET (block.note));
  gtk_box_append (GTK_BOX (self), block.box);
  g_array_append_val (self->blocks, block);
}

static void
set_markup (GtkLabel *label, const char *markup)
{
  gtk_label_set_markup (label, markup);
  gtk_widget_set_visible (GTK_WIDGET (label), markup[0] != '\0');
}

static void
set_text (GtkLabel *label, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text != NULL ? text : "", -1);

  set_markup (label, markup);
}

/* Lines break before a plus, and within a product only next to a bracket. */
static void
append_formula (GString *markup, const char *text)
{
  g_autoptr (GString) formula = g_string_new (text);

  g_string_replace (formula, " × ", NO_BREAK "×" NO_BREAK, 0);
  g_string_replace (formula, ")" NO_BREAK "×", ") ×", 0);
  g_string_replace (formula, NO_BREAK "×" NO_BREAK "((", " ×" NO_BREAK "((", 0);
  g_string_replace (formula, "+ ", "+" NO_BREAK, 0);
  g_string_replace (formula, " − ", NO_BREAK "−" NO_BREAK, 0);
  g_string_replace (formula, ";", "\n", 0);
  ts_formula_set (markup, formula->str, TS_FORMULA_MARKUP);
}

static void
append_number (GString *markup, double value)
{
  g_autoptr (GString) formula = g_string_new (NULL);

  ts_formula_append_number (formula, value);
  ts_formula_set (markup, formula->str, TS_FORMULA_MARKUP);
}

/* Empties @markup into the cell. */
static void
fill_cell (GtkGrid *grid, int column, int row, GString *markup)
{
  GtkWidget *cell = gtk_grid_get_child_at (grid, column, row);

  if (cell == NULL && markup->len > 0)
    {
      cell = GTK_WIDGET (create_label ("numeric"));
      g_object_set (cell, "valign", GTK_ALIGN_BASELINE, "wrap", column > 0, "hexpand", column > 0,
                    "xalign", column > 0 ? 0.0 : 1.0, NULL);
      gtk_grid_attach (grid, cell, column, row, 1, 1);
    }
  if (cell != NULL)
    set_markup (GTK_LABEL (cell), markup->str);
  g_string_truncate (markup, 0);
}

static void
append_dim (GString *markup, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append_printf (markup, "<span alpha='60%%' size='small'>%s</span>", escaped);
}

static void
fill_equation (GtkGrid *grid, int row, const TsEquation *equation, GString *markup)
{
  append_formula (markup, equation->left);
  fill_cell (grid, 0, row, markup);

  if (equation->working != NULL)
    {
      g_string_append (markup, equation->assigns ? "←" NO_BREAK : "=" NO_BREAK);
      append_formula (markup, equation->working);
      g_string_append_c (markup, ' ');
    }
  g_string_append (markup, "=" NO_BREAK "<b>");
  append_number (markup, equation->value);
  g_string_append (markup, "</b>");
  if (equation->comment != NULL)
    append_dim (g_string_append (markup, "   "), equation->comment);
  fill_cell (grid, 1, row, markup);
  fill_cell (grid, 2, row, markup);
}

static void
fill_comparison (GtkGrid *grid, int row, const TsEquation *equation, GString *markup)
{
  append_formula (markup, equation->left);
  fill_cell (grid, 0, row, markup);
  append_number (g_string_append (markup, NO_BREAK), equation->value);
  fill_cell (grid, 1, row, markup);
  append_number (markup, equation->numeric);
  fill_cell (grid, 2, row, markup);
}

/* Row 0 is for a comparison's column titles. */
static void
fill_grid (GtkGrid *grid, const TsSection *section, GString *markup)
{
  const char *titles[] = { _ ("Analytic"), C_ ("gradient", "Numeric") };
  int n = (int) section->equations->len;

  for (int column = 1; column <= 2; column++)
    {
      if (section->comparison)
        append_dim (markup, titles[column - 1]);
      fill_cell (grid, column, 0, markup);
    }
  for (int i = 0; i < n; i++)
    (section->comparison ? fill_comparison : fill_equation) (
        grid, i + 1, &g_array_index (section->equations, TsEquation, i), markup);
  while (gtk_grid_get_child_at (grid, 0, n + 1) != NULL)
    gtk_grid_remove_row (grid, n + 1);
}

static void
fill_block (const Block *block, const TsSection *section)
{
  g_autoptr (GString) markup = g_string_new (NULL);

  set_text (block->heading, section->heading);
  set_text (block->note, section->note);
  fill_grid (block->grid, section, markup);
  append_formula (markup, section->rule);
  set_markup (block->rule, markup->str);
}

void
ts_step_view_show (TsStepView *self, const TsStep *step)
{
  while (self->blocks->len < step->sections->len)
    add_block (self);

  for (guint i = 0; i < self->blocks->len; i++)
    {
      const Block *block = &g_array_index (self->blocks, Block, i);

      gtk_widget_set_visible (block->box, i < step->sections->len);
      if (i < step->sections->len)
        fill_block (block, g_ptr_array_index (step->sections, i));
    }
}

static void
ts_step_view_finalize (GObject *object)
{
  g_array_unref (TS_STEP_VIEW (object)->blocks);
  G_OBJECT_CLASS (ts_step_view_parent_class)->finalize (object);
}

static void
ts_step_view_class_init (TsStepViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_step_view_finalize;
}

static void
ts_step_view_init (TsStepView *self)
{
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 18);
  gtk_widget_add_css_class (GTK_WIDGET (self), "step");
}
