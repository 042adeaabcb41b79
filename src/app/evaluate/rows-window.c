#include "app/evaluate/rows-window.h"

#include "analysis/evaluate/cell-rows.h"
#include "app/explain/reasons-panel.h"
#include "app/pictures/picture-grid.h"
#include "app/pictures/pictures.h"
#include "app/rows/row-browser.h"
#include "app/widgets/panel.h"

#include <glib/gi18n.h>

#define MARGIN 80
#define LEAST_WIDTH 700
#define MOST_WIDTH 1400
#define HEIGHT 520

struct _TsRowsWindow
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  AdwHeaderBar *header;
  GtkWidget *switcher;
  GtkStack *stack;
  TsRowBrowser *table;
  TsPictureGrid *grid;
  char *table_caption, *pictures_caption;
};

G_DEFINE_FINAL_TYPE (TsRowsWindow, ts_rows_window, ADW_TYPE_WINDOW)

static void
show_caption (TsRowsWindow *self)
{
  gboolean table = gtk_stack_get_visible_child (self->stack) == GTK_WIDGET (self->table);

  adw_window_title_set_subtitle (self->heading,
                                 table ? self->table_caption : self->pictures_caption);
}

static void
offer_pictures (TsRowsWindow *self, TsDocument *document, TsEvaluation *evaluation, int actual,
                int predicted)
{
  TsDataset *dataset = evaluation->dataset;
  g_autoptr (TsPictureLayout) layout =
      ts_picture_layout_new (dataset->encoder, dataset, ts_pictures_are_turned (document));
  g_autoptr (TsAlbum) album = NULL;
  TsPlotView *view = ts_scrolled_plot_get_view (self->grid);

  if (layout == NULL)
    return;
  album = ts_album_new_cell (evaluation, actual, predicted);
  self->pictures_caption =
      g_strjoin (" · ", ts_part_get_label (evaluation->part), album->summary, NULL);
  ts_picture_grid_show (self->grid, album, layout);
  adw_header_bar_pack_end (self->header, ts_plot_view_create_menu_button (view));
  gtk_widget_set_visible (self->switcher, TRUE);
  gtk_stack_set_visible_child_name (self->stack, "pictures");
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (view));
}

static TsRowsWindow *
create (GtkWidget *parent, const char *title, TsPart part, TsRowList *list)
{
  TsRowsWindow *self = g_object_new (TS_TYPE_ROWS_WINDOW, "title", title, "transient-for",
                                     gtk_widget_get_root (parent), NULL);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%'zu row", "%'zu rows", list->rows.n), list->rows.n);

  gtk_window_set_default_size (
      GTK_WINDOW (self),
      CLAMP (gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (parent))) - MARGIN, LEAST_WIDTH,
             MOST_WIDTH),
      HEIGHT);
  adw_window_title_set_title (self->heading, title);
  self->table_caption = g_strjoin (" · ", ts_part_get_label (part), count, NULL);
  ts_row_browser_set_list (self->table, list, FALSE);
  ts_reasons_add_to_browser (
      self->table, ts_panel_get_document (gtk_widget_get_ancestor (parent, TS_TYPE_PANEL)), TRUE);
  if (list->rows.n > 0)
    ts_table_grid_pick (ts_row_browser_get_grid (self->table), 0);
  show_caption (self);
  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (show_caption), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
ts_rows_window_present_list (GtkWidget *parent, const char *title, TsPart part, TsRowList *list)
{
  gtk_window_present (GTK_WINDOW (create (parent, title, part, list)));
}

void
ts_rows_window_present (GtkWidget *parent, TsEvaluation *evaluation, int actual, int predicted)
{
  GStrv classes = evaluation->model->encoder->classes;
  g_autofree char *title =
      g_strdup_printf (_ ("Actual “%s”, Predicted “%s”"), classes[actual], classes[predicted]);
  g_autoptr (TsRowList) list = ts_cell_rows_list (evaluation, actual, predicted);
  TsRowsWindow *self = create (parent, title, evaluation->part, list);

  offer_pictures (self, ts_panel_get_document (gtk_widget_get_ancestor (parent, TS_TYPE_PANEL)),
                  evaluation, actual, predicted);
  gtk_window_present (GTK_WINDOW (self));
}

static void
ts_rows_window_finalize (GObject *object)
{
  g_free (TS_ROWS_WINDOW (object)->table_caption);
  g_free (TS_ROWS_WINDOW (object)->pictures_caption);
  G_OBJECT_CLASS (ts_rows_window_parent_class)->finalize (object);
}

static void
ts_rows_window_class_init (TsRowsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_rows_window_finalize;
  g_type_ensure (TS_TYPE_PICTURE_GRID);
  g_type_ensure (TS_TYPE_ROW_BROWSER);
  ts_widget_class_set_template (widget_class, "rows-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, header);
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, table);
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, grid);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
ts_rows_window_init (TsRowsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
