#include "app/train/card.h"

#include <glib/gi18n.h>

struct _TsCard
{
  TsPanel parent_instance;

  GtkStack *stack;
  GMenu *menu;
  TsCardPlace place;
  guint offered; /* a bit for each row of ts_train_views */
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (TsCard, ts_card, TS_TYPE_PANEL)

enum
{
  PROP_VIEW = 1,
  PROP_FILLING,
  PROP_SWITCHABLE,
};

GtkWidget *
ts_card_get_view (TsCard *self)
{
  return gtk_stack_get_visible_child (self->stack);
}

static GtkWidget *
get_header (GtkWidget *view)
{
  return gtk_widget_get_first_child (adw_bin_get_child (ADW_BIN (view)));
}

static gboolean
choose_fill_icon (GBinding *binding, const GValue *filling, GValue *icon, gpointer data)
{
  g_value_set_static_string (icon, g_value_get_boolean (filling) ? "view-restore-symbolic"
                                                                 : "view-fullscreen-symbolic");
  return TRUE;
}

static GtkWidget *
create_fill_button (TsCard *self)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "action-name", "card.fill", "tooltip-text",
                    _ ("Fill the Window, or Go Back"), "valign", GTK_ALIGN_CENTER, NULL);

  g_object_bind_property_full (self, "filling", button, "icon-name", G_BINDING_SYNC_CREATE,
                               choose_fill_icon, NULL, NULL, NULL);
  gtk_widget_add_css_class (button, "flat");
  ts_widget_set_spoken_name (button, _ ("Fill the Window, or Go Back"));
  return button;
}

static GtkWidget *
create_switch (TsCard *self, GtkWidget *title)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE, "menu-model",
                    self->menu, "tooltip-text", _ ("Choose a View"), "halign", GTK_ALIGN_START,
                    "valign", GTK_ALIGN_CENTER, "hexpand", gtk_widget_get_hexpand (title), NULL);

  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "card-switch");
  ts_widget_set_spoken_name (button, _ ("Choose a View"));
  g_object_bind_property (title, "label", label, "label", G_BINDING_SYNC_CREATE);
  g_object_bind_property (self, "switchable", button, "visible", G_BINDING_SYNC_CREATE);
  g_object_bind_property (self, "switchable", title, "visible",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  return button;
}

static void
add_view (TsCard *self, const TsTrainView *row)
{
  GtkWidget *view = g_object_new (row->get_type (), "name", row->name, NULL);
  GtkWidget *header = get_header (view);
  GtkWidget *title = gtk_widget_get_first_child (header);

  gtk_label_set_text (GTK_LABEL (title), _ (row->title));
  g_object_set (view, "document", ts_panel_get_document (self), NULL);
  gtk_box_prepend (GTK_BOX (header), create_switch (self, title));
  gtk_box_append (GTK_BOX (header), create_fill_button (self));
  gtk_stack_add_named (self->stack, view, row->name);
}

static gboolean
applies (TsCard *self, const TsTrainView *row)
{
  return row->place == self->place
         && (row->applies == NULL || row->applies (ts_panel_get_document (self)));
}

static void
show (TsCard *self, const TsTrainView *row)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->stack)) != NULL;

  if (gtk_stack_get_child_by_name (self->stack, row->name) == NULL)
    add_view (self, row);
  gtk_stack_set_visible_child_name (self->stack, row->name);
  if (had_focus)
    gtk_widget_grab_focus (gtk_widget_get_first_child (get_header (ts_card_get_view (self))));
  g_object_notify (G_OBJECT (self), "view");
}

static void
show_first (TsCard *self)
{
  const TsTrainView *row = ts_train_views;

  while (row->place != self->place)
    row++;
  show (self, row);
}

static void
update_offers (TsPanel *panel)
{
  TsCard *self = TS_CARD (panel);
  const TsTrainView *shown = ts_train_view_find (gtk_stack_get_visible_child_name (self->stack));
  guint offered = 0;

  /* Between one run and the next nothing applies, and the view must not be lost to that. */
  if (self->offered != 0 && !ts_document_is_at_rest (ts_panel_get_document (self)))
    return;

  for (int i = 0; ts_train_views[i].name != NULL; i++)
    offered |= (guint) applies (self, &ts_train_views[i]) << i;
  if (offered != self->offered)
    {
      self->offered = offered;
      g_menu_remove_all (self->menu);
      for (int i = 0; ts_train_views[i].name != NULL; i++)
        if ((offered & 1U << i) != 0)
          {
            g_autofree char *action = g_strconcat ("card.view::", ts_train_views[i].name, NULL);

            g_menu_append (self->menu, _ (ts_train_views[i].title), action);
          }
      g_object_notify (G_OBJECT (self), "switchable");
    }
  if (!applies (self, shown))
    show_first (self);
}

TsCard *
ts_card_new (TsDocument *document, TsCardPlace place)
{
  TsCard *self = g_object_new (TS_TYPE_CARD, "document", document, NULL);

  self->place = place;
  show_first (self);
  ts_panel_follow (TS_PANEL (self), "changed", update_offers);
  return self;
}

static void
ts_card_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TsCard *self = TS_CARD (object);
  const char *name = gtk_stack_get_visible_child_name (self->stack);

  if (id == PROP_VIEW)
    g_value_set_string (value, name != NULL ? name : "");
  else if (id == PROP_FILLING)
    g_value_set_boolean (value, self->filling);
  else
    g_value_set_boolean (value, g_menu_model_get_n_items (G_MENU_MODEL (self->menu)) > 1);
}

static void
ts_card_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsCard *self = TS_CARD (object);

  if (id == PROP_VIEW)
    {
      const TsTrainView *row = ts_train_view_find (g_value_get_string (value));

      /* A view may be asked for while its data is still on the way. */
      if (row != NULL
          && (applies (self, row) || !ts_document_is_at_rest (ts_panel_get_document (self))))
        show (self, row);
    }
  else if (self->filling != g_value_get_boolean (value))
    {
      self->filling = !self->filling;
      g_object_notify_by_pspec (object, pspec);
    }
}

static void
ts_card_finalize (GObject *object)
{
  g_object_unref (TS_CARD (object)->menu);
  G_OBJECT_CLASS (ts_card_parent_class)->finalize (object);
}

static void
ts_card_class_init (TsCardClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ts_card_get_property;
  object_class->set_property = ts_card_set_property;
  object_class->finalize = ts_card_finalize;

  g_object_class_install_property (object_class, PROP_VIEW,
                                   g_param_spec_string ("view", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_FILLING,
                                   g_param_spec_boolean ("filling", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_SWITCHABLE,
      g_param_spec_boolean ("switchable", NULL, NULL, FALSE, flags & ~G_PARAM_WRITABLE));
  gtk_widget_class_install_property_action (GTK_WIDGET_CLASS (klass), "card.view", "view");
  gtk_widget_class_install_property_action (GTK_WIDGET_CLASS (klass), "card.fill", "filling");
}

static void
ts_card_init (TsCard *self)
{
  self->menu = g_menu_new ();
  self->stack = g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}
