#include "app/evaluate/plot-card.h"

#include "app/widgets/widget.h"

typedef struct
{
  GtkLabel *heading;
  GtkMenuButton *title_switch;
  GtkLabel *hint;
  AdwBin *controls;
  AdwBin *menu_slot;
  TsJobBar *job_bar;
  GtkStack *stack;
  AdwBin *placeholder;
  TsPlotView *view;
} TsPlotCardPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (TsPlotCard, ts_plot_card, ADW_TYPE_BIN)

enum
{
  PROP_TITLE = 1,
  PROP_HINT,
  PROP_CONTROLS,
  PROP_PLACEHOLDER,
  N_PROPS,
};

TsPlotView *
ts_plot_card_get_view (TsPlotCard *self)
{
  TsPlotCardPrivate *priv = ts_plot_card_get_instance_private (self);

  return priv->view;
}

TsJobBar *
ts_plot_card_get_job_bar (TsPlotCard *self)
{
  TsPlotCardPrivate *priv = ts_plot_card_get_instance_private (self);

  return priv->job_bar;
}

void
ts_plot_card_set_switch (TsPlotCard *self, GMenuModel *menu)
{
  TsPlotCardPrivate *priv = ts_plot_card_get_instance_private (self);

  if (menu != NULL && gtk_menu_button_get_menu_model (priv->title_switch) != menu)
    gtk_menu_button_set_menu_model (priv->title_switch, menu);
  gtk_widget_set_visible (GTK_WIDGET (priv->title_switch), menu != NULL);
  gtk_widget_set_visible (GTK_WIDGET (priv->heading), menu == NULL);
}

void
ts_plot_card_show (TsPlotCard *self, TsPlotFunc plot, gpointer data, char *summary)
{
  TsPlotCardPrivate *priv = ts_plot_card_get_instance_private (self);

  ts_plot_view_set_plot (priv->view, plot, data);
  ts_plot_view_set_summary (priv->view, summary);
  gtk_stack_set_visible_child (priv->stack, plot != NULL ? GTK_WIDGET (priv->view)
                                                         : GTK_WIDGET (priv->placeholder));
  gtk_widget_set_sensitive (GTK_WIDGET (priv->menu_slot), plot != NULL);
  gtk_widget_set_child_visible (GTK_WIDGET (priv->hint), plot != NULL);
  g_free (summary);
}

static void
ts_plot_card_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsPlotCardPrivate *priv = ts_plot_card_get_instance_private (TS_PLOT_CARD (object));

  if (id == PROP_TITLE)
    {
      gtk_label_set_text (priv->heading, g_value_get_string (value));
      g_object_set_property (G_OBJECT (priv->view), "title", value);
    }
  else if (id == PROP_HINT)
    gtk_label_set_text (priv->hint, g_value_get_string (value));
  else
    adw_bin_set_child (id == PROP_CONTROLS ? priv->controls : priv->placeholder,
                       g_value_get_object (value));
}

static void
ts_plot_card_class_init (TsPlotCardClass *klass)
{
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[N_PROPS] = {
    [PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags),
    [PROP_HINT] = g_param_spec_string ("hint", NULL, NULL, NULL, flags),
    [PROP_CONTROLS] = g_param_spec_object ("controls", NULL, NULL, GTK_TYPE_WIDGET, flags),
    [PROP_PLACEHOLDER] = g_param_spec_object ("placeholder", NULL, NULL, GTK_TYPE_WIDGET, flags),
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = ts_plot_card_set_property;
  for (guint id = PROP_TITLE; id < N_PROPS; id++)
    g_object_class_install_property (G_OBJECT_CLASS (klass), id, properties[id]);

  g_type_ensure (TS_TYPE_JOB_BAR);
  g_type_ensure (TS_TYPE_PLOT_VIEW);
  ts_widget_class_set_template (widget_class, "plot-card.ui");
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, heading);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, title_switch);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, hint);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, controls);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, menu_slot);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, job_bar);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, stack);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, placeholder);
  gtk_widget_class_bind_template_child_private (widget_class, TsPlotCard, view);
}

static void
ts_plot_card_init (TsPlotCard *self)
{
  TsPlotCardPrivate *priv = ts_plot_card_get_instance_private (self);

  gtk_widget_init_template (GTK_WIDGET (self));
  adw_bin_set_child (priv->menu_slot, ts_plot_view_create_menu_button (priv->view));
  ts_plot_card_show (self, NULL, NULL, NULL);
}
