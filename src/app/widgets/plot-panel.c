#include "app/widgets/plot-panel.h"

typedef struct
{
  GtkWidget *title;
  GtkWidget *caption;
  GtkWidget *tools;
  TsPlotView *view;
} TsPlotPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (TsPlotPanel, ts_plot_panel, TS_TYPE_PANEL)

TsPlotView *
ts_plot_panel_get_view (gpointer panel)
{
  TsPlotPanelPrivate *priv = ts_plot_panel_get_instance_private (TS_PLOT_PANEL (panel));

  return priv->view;
}

void
ts_plot_panel_set_title (gpointer panel, const char *title)
{
  TsPlotPanelPrivate *priv = ts_plot_panel_get_instance_private (TS_PLOT_PANEL (panel));

  gtk_label_set_text (GTK_LABEL (priv->title), title);
}

void
ts_plot_panel_set_caption (gpointer panel, const char *caption)
{
  TsPlotPanelPrivate *priv = ts_plot_panel_get_instance_private (TS_PLOT_PANEL (panel));

  gtk_label_set_text (GTK_LABEL (priv->caption), caption != NULL ? caption : "");
  gtk_widget_set_tooltip_text (priv->caption, caption);
}

void
ts_plot_panel_add_tool (gpointer panel, GtkWidget *tool)
{
  TsPlotPanelPrivate *priv = ts_plot_panel_get_instance_private (TS_PLOT_PANEL (panel));

  gtk_widget_set_valign (tool, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (priv->tools), tool);
}

static void
ts_plot_panel_class_init (TsPlotPanelClass *klass)
{
}

static void
ts_plot_panel_init (TsPlotPanel *self)
{
  TsPlotPanelPrivate *priv = ts_plot_panel_get_instance_private (self);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *header =
      g_object_new (GTK_TYPE_BOX, "margin-start", 12, "margin-end", 12, "margin-top", 6, NULL);
  GtkWidget *title = gtk_label_new (NULL);

  priv->title = title;
  priv->caption = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0, "margin-start", 12,
                                "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);
  priv->tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  priv->view = g_object_new (TS_TYPE_PLOT_VIEW, "vexpand", TRUE, "width-request", 240,
                             "height-request", 84, NULL);
  g_object_bind_property (title, "label", priv->view, "title", G_BINDING_DEFAULT);

  gtk_widget_add_css_class (GTK_WIDGET (self), "card");
  gtk_widget_add_css_class (title, "heading");
  gtk_widget_add_css_class (priv->caption, "caption");
  gtk_widget_add_css_class (priv->caption, "dim-label");
  gtk_box_append (header, title);
  gtk_box_append (header, priv->caption);
  gtk_box_append (header, priv->tools);
  gtk_box_append (header, ts_plot_view_create_menu_button (priv->view));
  gtk_box_append (box, GTK_WIDGET (header));
  gtk_box_append (box, GTK_WIDGET (priv->view));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
