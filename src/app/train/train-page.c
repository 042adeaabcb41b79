#include "app/train/train-page.h"

#include "app/boundary/boundary-panel.h"
#include "app/cost/advice-bar.h"
#include "app/cost/cost-panel.h"
#include "app/network/network-panel.h"
#include "app/network/stepper-panel.h"
#include "app/pictures/mistakes-panel.h"
#include "app/preferences.h"
#include "app/sidebar/sidebar.h"
#include "app/train/transport.h"

#include <glib/gi18n.h>

struct _TsTrainPage
{
  TsPanel parent_instance;

  GtkStack *stack;
  GtkRevealer *sidebar_revealer;
  GtkWidget *sidebar;
  TsTransport *transport;
  GtkWidget *views;
  AdwBin *advice;
  AdwBin *network;
  GtkStack *boundary; /* and the cards that can take its place */
  GtkWidget *boundary_switch;
  AdwBin *cost;
  AdwBin *stepper;
};

G_DEFINE_FINAL_TYPE (TsTrainPage, ts_train_page, TS_TYPE_PANEL)

enum
{
  PROP_STEPPING = 1,
  PROP_SHOW_SIDEBAR,
};

static void
fill (TsTrainPage *self, AdwBin *bin, GType type)
{
  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, g_object_new (type, "document", ts_panel_get_document (self), NULL));
}

static void
set_stepping (TsTrainPage *self, gboolean stepping)
{
  if (stepping)
    fill (self, self->stepper, TS_TYPE_STEPPER_PANEL);
  if (gtk_widget_get_focus_child (self->views) != NULL)
    ts_transport_focus_play (self->transport);
  gtk_widget_set_visible (GTK_WIDGET (self->boundary), !stepping);
  gtk_widget_set_visible (GTK_WIDGET (self->cost), !stepping);
  gtk_widget_set_visible (GTK_WIDGET (self->stepper), stepping);
}

static void
update_emptiness (TsPanel *panel)
{
  TsDocument *document = ts_panel_get_document (panel);
  gboolean empty = ts_document_get_model (document) == NULL && ts_document_is_at_rest (document)
                   && !ts_document_is_blank (document);

  gtk_stack_set_visible_child_name (TS_TRAIN_PAGE (panel)->stack, empty ? "empty" : "views");
}

static void
release_cards (GtkStackSwitcher *card_switch)
{
  gtk_stack_switcher_set_stack (card_switch, NULL);
}

/* Each card has a switch of its own, in its header. That holds the stack which it lies in, so it
 * has to let go when the page does. */
static GtkWidget *
create_switch (TsTrainPage *self, GtkStack *cards)
{
  GtkWidget *widget = g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", cards, "hexpand", TRUE,
                                    "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (widget, "card-switch");
  g_signal_connect_object (self, "destroy", G_CALLBACK (release_cards), widget, G_CONNECT_SWAPPED);
  return widget;
}

static void
offer_pictures (TsPanel *panel)
{
  TsTrainPage *self = TS_TRAIN_PAGE (panel);
  gboolean offered = ts_mistakes_panel_applies (ts_panel_get_document (panel));

  if (!offered)
    gtk_stack_set_visible_child_name (self->boundary, "boundary");
  gtk_widget_set_visible (self->boundary_switch, offered);
}

static void
fill_boundary (TsTrainPage *self, TsDocument *document)
{
  TsBoundaryPanel *boundary = g_object_new (TS_TYPE_BOUNDARY_PANEL, "document", document, NULL);
  TsMistakesPanel *mistakes = g_object_new (TS_TYPE_MISTAKES_PANEL, "document", document, NULL);

  gtk_stack_add_titled (self->boundary, GTK_WIDGET (boundary), "boundary", _ ("Boundary"));
  gtk_stack_add_titled (self->boundary, GTK_WIDGET (mistakes), "pictures", _ ("Pictures"));
  self->boundary_switch = create_switch (self, self->boundary);
  ts_boundary_panel_set_switch (boundary, self->boundary_switch);
  ts_mistakes_panel_set_switch (mistakes, create_switch (self, self->boundary));
  ts_panel_follow (TS_PANEL (self), "notify::dataset", offer_pictures);
}

static void
ts_train_page_attach (TsPanel *panel, TsDocument *document)
{
  TsTrainPage *self = TS_TRAIN_PAGE (panel);

  g_object_set (self->sidebar, "document", document, NULL);
  g_object_set (self->transport, "document", document, NULL);
  fill (self, self->advice, TS_TYPE_ADVICE_BAR);
  fill (self, self->network, TS_TYPE_NETWORK_PANEL);
  fill_boundary (self, document);
  fill (self, self->cost, TS_TYPE_COST_PANEL);
  ts_panel_follow (panel, "changed", update_emptiness);
  ts_preferences_bind ("log-scale", adw_bin_get_child (self->cost), "logarithmic");
  ts_preferences_bind ("show-sidebar", self, "show-sidebar");
}

void
ts_train_page_focus_play (TsTrainPage *self)
{
  ts_transport_focus_play (self->transport);
}

static void
ts_train_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TsTrainPage *self = TS_TRAIN_PAGE (object);

  g_value_set_boolean (value, id == PROP_STEPPING
                                  ? gtk_widget_get_visible (GTK_WIDGET (self->stepper))
                                  : gtk_revealer_get_reveal_child (self->sidebar_revealer));
}

static void
ts_train_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsTrainPage *self = TS_TRAIN_PAGE (object);

  if (id == PROP_STEPPING)
    set_stepping (self, g_value_get_boolean (value));
  else
    gtk_revealer_set_reveal_child (self->sidebar_revealer, g_value_get_boolean (value));
}

/* Stacks a widget's two children, the second taking a fixed share of the height unless either
 * needs more. */
#define LOWER_SHARE 0.3
#define SPACING 12

static int
get_minimum (GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int minimum;

  gtk_widget_measure (child, orientation, for_size, &minimum, NULL, NULL, NULL);
  return minimum;
}

static int
get_gap (GtkWidget *widget)
{
  return gtk_widget_get_visible (gtk_widget_get_last_child (widget)) ? SPACING : 0;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gboolean vertical = orientation == GTK_ORIENTATION_VERTICAL;
  int upper =
      get_minimum (gtk_widget_get_first_child (widget), orientation, vertical ? for_size : -1);
  int lower =
      get_minimum (gtk_widget_get_last_child (widget), orientation, vertical ? for_size : -1);

  *minimum = *natural = vertical ? upper + get_gap (widget) + lower : MAX (upper, lower);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *upper = gtk_widget_get_first_child (widget);
  GtkWidget *lower = gtk_widget_get_last_child (widget);
  int room = height - get_gap (widget);
  int least = get_minimum (lower, GTK_ORIENTATION_VERTICAL, width);
  int most = room - get_minimum (upper, GTK_ORIENTATION_VERTICAL, width);
  int share =
      gtk_widget_get_visible (lower) ? MAX (least, MIN ((int) (LOWER_SHARE * room), most)) : 0;

  gtk_widget_size_allocate (upper, &(GtkAllocation){ 0, 0, width, room - share }, -1);
  if (gtk_widget_get_visible (lower))
    gtk_widget_size_allocate (lower, &(GtkAllocation){ 0, height - share, width, share }, -1);
}

static void
ts_train_page_class_init (TsTrainPageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ts_train_page_get_property;
  object_class->set_property = ts_train_page_set_property;
  TS_PANEL_CLASS (klass)->attach = ts_train_page_attach;

  g_object_class_install_property (object_class, PROP_STEPPING,
                                   g_param_spec_boolean ("stepping", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_SIDEBAR,
                                   g_param_spec_boolean ("show-sidebar", NULL, NULL, TRUE, flags));

  g_type_ensure (TS_TYPE_SIDEBAR);
  g_type_ensure (TS_TYPE_TRANSPORT);
  ts_widget_class_set_template (widget_class, "train-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, sidebar_revealer);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, transport);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, views);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, advice);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, network);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, boundary);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, cost);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, stepper);
}

static void
ts_train_page_init (TsTrainPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->views,
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
}
