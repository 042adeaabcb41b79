#include "app/train/train-page.h"

#include "app/cost/advice-bar.h"
#include "app/network/stepper-panel.h"
#include "app/preferences.h"
#include "app/sidebar/sidebar.h"
#include "app/train/card.h"
#include "app/train/transport.h"

struct _TsTrainPage
{
  TsPanel parent_instance;

  GtkStack *stack;
  GtkRevealer *sidebar_revealer;
  GtkWidget *sidebar;
  TsTransport *transport;
  GtkWidget *views;
  AdwBin *advice;
  GtkBox *upper;
  AdwBin *stepper;

  TsCard *cards[TS_N_CARDS];
  TsCard *latest;  /* whose view changed last */
  TsCard *filling; /* or NULL */
  gboolean stepping;
  gboolean had_sidebar; /* before a card filled the page */
};

G_DEFINE_FINAL_TYPE (TsTrainPage, ts_train_page, TS_TYPE_PANEL)

enum
{
  PROP_STEPPING = 1,
  PROP_SHOW_SIDEBAR,
  PROP_VIEW,
};

static void
fill (TsTrainPage *self, AdwBin *bin, GType type)
{
  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, g_object_new (type, "document", ts_panel_get_document (self), NULL));
}

static gboolean
shows_card (TsTrainPage *self, TsCardPlace place)
{
  if (self->filling != NULL)
    return self->cards[place] == self->filling;
  return place == TS_CARD_LEFT || !self->stepping;
}

static void
arrange (TsTrainPage *self)
{
  for (TsCardPlace place = 0; place < TS_N_CARDS; place++)
    {
      GtkWidget *card = GTK_WIDGET (self->cards[place]);

      if (!shows_card (self, place) && gtk_widget_get_focus_child (card) != NULL)
        ts_transport_focus_play (self->transport);
      gtk_widget_set_visible (card, shows_card (self, place));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->stepper), self->stepping);
  gtk_widget_set_visible (GTK_WIDGET (self->upper), self->filling != self->cards[TS_CARD_BOTTOM]);
}

static void
stop_filling (TsTrainPage *self)
{
  if (self->filling != NULL)
    g_object_set (self->filling, "filling", FALSE, NULL);
}

static void
set_stepping (TsTrainPage *self, gboolean stepping)
{
  if (stepping)
    {
      stop_filling (self);
      fill (self, self->stepper, TS_TYPE_STEPPER_PANEL);
    }
  if (gtk_widget_get_focus_child (self->views) != NULL)
    ts_transport_focus_play (self->transport);
  self->stepping = stepping;
  arrange (self);
}

static void
on_filling_changed (TsTrainPage *self, GParamSpec *pspec, TsCard *card)
{
  gboolean shows_sidebar = gtk_revealer_get_reveal_child (self->sidebar_revealer);

  if (self->filling == card)
    {
      self->filling = NULL;
      g_object_set (self, "show-sidebar", shows_sidebar || self->had_sidebar, NULL);
    }
  else
    {
      if (self->stepping)
        g_object_set (self, "stepping", FALSE, NULL);
      self->filling = card;
      self->had_sidebar = shows_sidebar;
      g_object_set (self, "show-sidebar", FALSE, NULL);
    }
  arrange (self);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gboolean handled = TS_TRAIN_PAGE (widget)->filling != NULL;

  stop_filling (TS_TRAIN_PAGE (widget));
  return handled;
}

static void
on_view_changed (TsTrainPage *self, GParamSpec *pspec, TsCard *card)
{
  self->latest = card;
  g_object_notify (G_OBJECT (self), "view");
}

static void
show_view (TsTrainPage *self, const char *name)
{
  const TsTrainView *view = ts_train_view_find (name);

  if (view == NULL)
    return;
  if (!shows_card (self, view->place))
    {
      stop_filling (self);
      g_object_set (self, "stepping", FALSE, NULL);
    }
  g_object_set (self->cards[view->place], "view", name, NULL);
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
add_cards (TsTrainPage *self, TsDocument *document)
{
  for (TsCardPlace place = 0; place < TS_N_CARDS; place++)
    {
      TsCard *card = self->cards[place] = ts_card_new (document, place);

      g_signal_connect_object (card, "notify::filling", G_CALLBACK (on_filling_changed), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (card, "notify::view", G_CALLBACK (on_view_changed), self,
                               G_CONNECT_SWAPPED);
    }
  self->latest = self->cards[TS_CARD_LEFT];
  gtk_box_prepend (self->upper, GTK_WIDGET (self->cards[TS_CARD_RIGHT]));
  gtk_box_prepend (self->upper, GTK_WIDGET (self->cards[TS_CARD_LEFT]));
  gtk_box_append (GTK_BOX (self->views), GTK_WIDGET (self->cards[TS_CARD_BOTTOM]));
}

static void
ts_train_page_attach (TsPanel *panel, TsDocument *document)
{
  TsTrainPage *self = TS_TRAIN_PAGE (panel);

  g_object_set (self->sidebar, "document", document, NULL);
  g_object_set (self->transport, "document", document, NULL);
  fill (self, self->advice, TS_TYPE_ADVICE_BAR);
  add_cards (self, document);
  ts_panel_follow (panel, "changed", update_emptiness);
  ts_preferences_bind ("log-scale", ts_card_get_view (self->cards[TS_CARD_BOTTOM]), "logarithmic");
  ts_preferences_bind ("show-sidebar", self, "show-sidebar");
}

GtkWidget *
ts_train_page_get_cards (TsTrainPage *self)
{
  return self->views;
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

  if (id == PROP_VIEW)
    g_value_set_string (
        value, self->latest != NULL ? gtk_widget_get_name (ts_card_get_view (self->latest)) : "");
  else if (id == PROP_STEPPING)
    g_value_set_boolean (value, self->stepping);
  else
    g_value_set_boolean (value, gtk_revealer_get_reveal_child (self->sidebar_revealer));
}

static void
ts_train_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TsTrainPage *self = TS_TRAIN_PAGE (object);

  if (id == PROP_VIEW)
    show_view (self, g_value_get_string (value));
  else if (id == PROP_STEPPING)
    set_stepping (self, g_value_get_boolean (value));
  else
    gtk_revealer_set_reveal_child (self->sidebar_revealer, g_value_get_boolean (value));
}

/* Otherwise the next window would remember the sidebar as hidden. */
static void
ts_train_page_unrealize (GtkWidget *widget)
{
  stop_filling (TS_TRAIN_PAGE (widget));
  GTK_WIDGET_CLASS (ts_train_page_parent_class)->unrealize (widget);
}

/* Stacks a widget's two children, the second taking a fixed share of the height unless either
 * needs more. */
#define LOWER_SHARE 0.3
#define SPACING 12

static int
get_gap (GtkWidget *widget)
{
  return gtk_widget_get_visible (gtk_widget_get_first_child (widget))
                 && gtk_widget_get_visible (gtk_widget_get_last_child (widget))
             ? SPACING
             : 0;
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
  int upper = ts_widget_measure_minimum (gtk_widget_get_first_child (widget), orientation,
                                         vertical ? for_size : -1);
  int lower = ts_widget_measure_minimum (gtk_widget_get_last_child (widget), orientation,
                                         vertical ? for_size : -1);

  *minimum = *natural = vertical ? upper + get_gap (widget) + lower : MAX (upper, lower);
}

static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *upper = gtk_widget_get_first_child (widget);
  GtkWidget *lower = gtk_widget_get_last_child (widget);
  int room = height - get_gap (widget);
  int least = ts_widget_measure_minimum (lower, GTK_ORIENTATION_VERTICAL, width);
  int most = room - ts_widget_measure_minimum (upper, GTK_ORIENTATION_VERTICAL, width);
  int share =
      gtk_widget_get_visible (lower) ? MAX (least, MIN ((int) (LOWER_SHARE * room), most)) : 0;

  if (gtk_widget_get_visible (upper))
    gtk_widget_size_allocate (upper, &(GtkAllocation){ 0, 0, width, room - share }, -1);
  else
    share = height;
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
  widget_class->unrealize = ts_train_page_unrealize;
  TS_PANEL_CLASS (klass)->attach = ts_train_page_attach;

  g_object_class_install_property (object_class, PROP_STEPPING,
                                   g_param_spec_boolean ("stepping", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SHOW_SIDEBAR,
                                   g_param_spec_boolean ("show-sidebar", NULL, NULL, TRUE, flags));
  g_object_class_install_property (object_class, PROP_VIEW,
                                   g_param_spec_string ("view", NULL, NULL, "", flags));
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);

  g_type_ensure (TS_TYPE_SIDEBAR);
  g_type_ensure (TS_TYPE_TRANSPORT);
  ts_widget_class_set_template (widget_class, "train-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, sidebar_revealer);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, transport);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, views);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, advice);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, upper);
  gtk_widget_class_bind_template_child (widget_class, TsTrainPage, stepper);
}

static void
ts_train_page_init (TsTrainPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (self->views,
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
}
