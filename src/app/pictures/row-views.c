#include "app/pictures/row-views.h"

#include "app/pictures/picture-grid.h"
#include "app/pictures/pictures.h"

#include <glib/gi18n.h>

struct _TsRowViews
{
  TsPanel parent_instance;

  GtkWidget *bar;
  GtkBox *tools;
  GtkLabel *size;
  GtkToggleButton *turn;
  GtkStack *stack;
  AdwBin *table;
  TsPictureGrid *grid;
};

G_DEFINE_FINAL_TYPE (TsRowViews, ts_row_views, TS_TYPE_PANEL)

enum
{
  PROP_TABLE = 1,
};

static void
refresh (TsRowViews *self)
{
  TsPictureLayout *layout = ts_pictures_get_layout (ts_panel_get_document (self));
  gboolean offered = layout != NULL && layout->dataset != NULL;
  g_autoptr (TsAlbum) album = offered ? ts_album_new (layout->dataset) : NULL;
  g_autofree char *size =
      offered ? g_strdup_printf (_ ("%d × %d pixels"), layout->width, layout->height) : NULL;

  if (offered != gtk_widget_get_visible (self->bar))
    gtk_stack_set_visible_child_name (self->stack, offered ? "pictures" : "table");
  gtk_widget_set_visible (self->bar, offered);
  ts_widget_show_text (self->size, size);
  ts_picture_grid_show (self->grid, album, offered ? layout : NULL);
}

static void
on_switched (TsRowViews *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->tools),
                          gtk_stack_get_visible_child (self->stack) != GTK_WIDGET (self->table));
}

static void
ts_row_views_attach (TsPanel *panel, TsDocument *document)
{
  TsRowViews *self = TS_ROW_VIEWS (panel);

  g_object_bind_property (ts_pictures_get (document), "turned", self->turn, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  ts_pictures_follow_turn (document, G_CALLBACK (refresh), self);
}

static void
ts_row_views_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  adw_bin_set_child (TS_ROW_VIEWS (object)->table, g_value_get_object (value));
}

static void
ts_row_views_class_init (TsRowViewsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = ts_row_views_set_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_TABLE,
                                   g_param_spec_object ("table", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  TS_PANEL_CLASS (klass)->attach = ts_row_views_attach;
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (refresh));

  g_type_ensure (TS_TYPE_PICTURE_GRID);
  ts_widget_class_set_template (widget_class, "row-views.ui");
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, bar);
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, tools);
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, size);
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, turn);
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, stack);
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, table);
  gtk_widget_class_bind_template_child (widget_class, TsRowViews, grid);
}

static void
ts_row_views_init (TsRowViews *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_append (self->tools,
                  ts_plot_view_create_menu_button (ts_scrolled_plot_get_view (self->grid)));
  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (on_switched), self,
                           G_CONNECT_SWAPPED);
}
