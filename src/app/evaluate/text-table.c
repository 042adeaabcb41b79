#include "app/evaluate/text-table.h"

#include "app/widgets/widget.h"
#include "base/text.h"

#define MIN_CHARS 6
#define MAX_CHARS 26
#define ROOMY_ROWS 7
#define SPOKEN_ROWS 20

struct _TsTextTable
{
  AdwBin parent_instance;

  GtkAccessible *scroller;
  GtkColumnView *view;
  GPtrArray *rows;
  GPtrArray *items; /* the cells that exist, as GtkListItem */
};

G_DEFINE_FINAL_TYPE (TsTextTable, ts_text_table, ADW_TYPE_BIN)

static const char *
get_text (GPtrArray *rows, guint row, int column)
{
  return ((GStrv) rows->pdata[row])[column];
}

static int
get_column (gpointer object)
{
  return GPOINTER_TO_INT (g_object_get_data (object, "column"));
}

static void
fill_cell (TsTextTable *self, GtkListItem *item)
{
  GtkWidget *cell = gtk_list_item_get_child (item);

  gtk_inscription_set_text (
      GTK_INSCRIPTION (cell),
      get_text (self->rows, gtk_list_item_get_position (item) + 1, get_column (cell)));
}

static void
on_setup (TsTextTable *self, GtkListItem *item, GtkListItemFactory *factory)
{
  int chars = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (factory), "chars"));
  GtkWidget *cell = g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", chars, "nat-chars", chars,
                                  "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

  g_object_set_data (G_OBJECT (cell), "column", GINT_TO_POINTER (get_column (factory)));
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, cell);
}

static void
on_bind (TsTextTable *self, GtkListItem *item)
{
  g_ptr_array_add (self->items, item);
  fill_cell (self, item);
}

static void
on_unbind (TsTextTable *self, GtkListItem *item)
{
  g_ptr_array_remove_fast (self->items, item);
}

static int
measure_column (GPtrArray *rows, int column)
{
  int chars = MIN_CHARS;

  for (guint row = 1; row < rows->len; row++)
    chars = MAX (chars, ts_text_measure_width (get_text (rows, row, column)));
  return MIN (chars, MAX_CHARS);
}

static void
add_column (TsTextTable *self, int index)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = NULL;

  g_object_set_data (G_OBJECT (factory), "column", GINT_TO_POINTER (index));
  g_object_set_data (G_OBJECT (factory), "chars",
                     GINT_TO_POINTER (measure_column (self->rows, index)));
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), self);

  column = gtk_column_view_column_new (get_text (self->rows, 0, index), factory);
  gtk_column_view_column_set_expand (column, TRUE);
  gtk_column_view_column_set_resizable (column, TRUE);
  gtk_column_view_append_column (self->view, column);
}

static void
remove_columns (TsTextTable *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  gtk_column_view_set_model (self->view, NULL);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);

      gtk_column_view_remove_column (self->view, column);
    }
}

static void
add_columns (TsTextTable *self)
{
  GtkStringList *places = gtk_string_list_new (NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (places));

  for (int i = 0; get_text (self->rows, 0, i) != NULL; i++)
    add_column (self, i);
  for (guint row = 1; row < self->rows->len; row++)
    gtk_string_list_append (places, "");

  ts_widget_set_css_class (self->view, "data-table", self->rows->len - 1 > ROOMY_ROWS);
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (model));
}

static gboolean
have_same_labels (GPtrArray *a, GPtrArray *b)
{
  if (a == NULL || a->len != b->len || !g_strv_equal (a->pdata[0], b->pdata[0]))
    return FALSE;

  for (guint row = 1; row < a->len; row++)
    if (!g_str_equal (get_text (a, row, 0), get_text (b, row, 0)))
      return FALSE;
  return TRUE;
}

/* The table takes the focus as a whole, so a screen reader is given its first rows to read. */
static void
describe (TsTextTable *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint row = 1; row < self->rows->len && row <= SPOKEN_ROWS; row++)
    for (int column = 0; get_text (self->rows, 0, column) != NULL; column++)
      g_string_append_printf (text, "%s %s%s", get_text (self->rows, 0, column),
                              get_text (self->rows, row, column),
                              get_text (self->rows, 0, column + 1) != NULL ? ", " : "\n");
  gtk_accessible_update_property (self->scroller, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str,
                                  -1);
}

void
ts_text_table_set_rows (TsTextTable *self, GPtrArray *rows)
{
  g_autoptr (GPtrArray) old = self->rows;

  self->rows = rows;
  describe (self);
  if (have_same_labels (old, rows))
    for (guint i = 0; i < self->items->len; i++)
      fill_cell (self, self->items->pdata[i]);
  else
    {
      remove_columns (self);
      add_columns (self);
    }
}

/* A scrolled window takes the wheel even if all its rows fit, which stops the page around it. */
static void
share_wheel (TsTextTable *self, GtkAdjustment *rows)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (self->scroller));
  gboolean fits = gtk_adjustment_get_upper (rows) <= gtk_adjustment_get_page_size (rows);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
      GtkEventControllerScrollFlags flags;

      if (!GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        continue;
      g_object_get (controller, "flags", &flags, NULL);
      flags &= ~GTK_EVENT_CONTROLLER_SCROLL_VERTICAL;
      g_object_set (controller, "flags",
                    fits ? flags : flags | GTK_EVENT_CONTROLLER_SCROLL_VERTICAL, NULL);
    }
}

static void
ts_text_table_finalize (GObject *object)
{
  TsTextTable *self = TS_TEXT_TABLE (object);

  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_ptr_array_unref (self->items);
  G_OBJECT_CLASS (ts_text_table_parent_class)->finalize (object);
}

static void
ts_text_table_class_init (TsTextTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_text_table_finalize;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  ts_widget_class_set_template (widget_class, "text-table.ui");
  gtk_widget_class_bind_template_child (widget_class, TsTextTable, scroller);
  gtk_widget_class_bind_template_child (widget_class, TsTextTable, view);
}

static void
ts_text_table_init (TsTextTable *self)
{
  self->items = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (share_wheel), self, G_CONNECT_SWAPPED);
}
