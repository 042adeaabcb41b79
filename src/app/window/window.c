#include "app/window/window.h"

#include "app/data/data-page.h"
#include "app/evaluate/evaluate-page.h"
#include "app/lesson/handout-dialog.h"
#include "app/lesson/lesson-pane.h"
#include "app/lesson/term-tips.h"
#include "app/predict/predict-page.h"
#include "app/preferences.h"
#include "app/runs/runs-page.h"
#include "app/train/recording.h"
#include "app/train/train-page.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/zoom.h"
#include "app/window/copy-command.h"
#include "app/window/opening.h"
#include "app/window/progress.h"
#include "app/window/run-actions.h"
#include "app/window/saving.h"

#include <glib/gi18n.h>

struct _TsWindow
{
  AdwApplicationWindow parent_instance;

  TsDocument *document;
  TsDraft *draft;

  AdwViewStack *pages;
  TsZoom *zoom;
  AdwFlap *flap;
  TsTrainPage *train_page;
  TsProgress *progress;
  AdwToastOverlay *toasts;
  GtkLabel *title;
  GMenu *recent_menu;
  GtkRevealer *data_notice;
  GtkLabel *data_notice_label;
  GtkWidget *adopt_button;
};

G_DEFINE_FINAL_TYPE (TsWindow, ts_window, ADW_TYPE_APPLICATION_WINDOW)

TsDocument *
ts_window_get_document (TsWindow *self)
{
  return self->document;
}

TsDraft *
ts_window_get_draft (TsWindow *self)
{
  return self->draft;
}

static void
shut_popovers (GtkWidget *widget)
{
  if (GTK_IS_POPOVER (widget))
    gtk_popover_popdown (GTK_POPOVER (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    shut_popovers (child);
}

void
ts_window_close_leaving_draft (TsWindow *self)
{
  ts_draft_leave (g_steal_pointer (&self->draft));
  /* GTK 4.8 leaks one that is open when its window goes, and a tooltip's timer then trips on it. */
  shut_popovers (GTK_WIDGET (self));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
update_actions (TsWindow *self)
{
  gboolean has_data = ts_document_get_data (self->document) != NULL;
  gboolean can_run = has_data || !ts_document_is_at_rest (self->document);
  gboolean can_save = ts_document_get_chosen_run (self->document) != NULL
                      && ts_document_get_saving (self->document) == NULL;
  const struct
  {
    const char *name;
    gboolean enabled;
  } actions[] = {
    { "train", can_run },
    { "step", can_run },
    { "step-update", can_run },
    { "reset", has_data },
    { "draw", has_data },
    { "copy-command", has_data },
    { "save-handout", has_data },
    { "save", can_save },
    { "save-as", can_save },
    { "export-onnx", can_save },
    { "export-c", can_save },
    { "export-history", can_save },
    { "export-report", can_save },
    { "export-animation", ts_recording_is_possible (self->document) },
    { "undo", ts_document_can_undo (self->document) },
    { "redo", ts_document_can_redo (self->document) },
    { "reload-data", ts_document_can_reload_data (self->document) },
    { "locate-data", ts_document_get_data_error (self->document) != NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), actions[i].name)),
        actions[i].enabled);
}

static void
update_title (TsWindow *self)
{
  const char *path = ts_document_get_path (self->document);
  TsData *data = ts_document_get_data (self->document);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path)
                                       : g_strdup (data != NULL ? data->source->title : NULL);
  g_autofree char *title = g_strjoin (" – ", name != NULL ? name : _ ("Thetascope"),
                                      name != NULL ? _ ("Thetascope") : NULL, NULL);

  gtk_label_set_label (self->title, name);
  gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_loading_changed (TsWindow *self)
{
  const GError *data_error = ts_document_get_data_error (self->document);

  update_title (self);
  update_actions (self);
  gtk_widget_set_visible (self->adopt_button,
                          g_error_matches (data_error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG));
  gtk_revealer_set_reveal_child (self->data_notice, data_error != NULL);
  if (data_error != NULL)
    gtk_label_set_label (self->data_notice_label, data_error->message);
}

static void
show_failure (TsWindow *self)
{
  if (ts_document_get_failure (self->document) != NULL)
    adw_view_stack_set_visible_child_name (self->pages, "data");
}

static void
show_train_page (TsWindow *self)
{
  adw_view_stack_set_visible_child_name (self->pages, "train");
}

static void
show_canvas (TsWindow *self)
{
  g_object_set (self->train_page, "stepping", FALSE, NULL);
  show_train_page (self);
}

static GType
get_page_type (const char *name)
{
  if (g_str_equal (name, "data"))
    return TS_TYPE_DATA_PAGE;
  if (g_str_equal (name, "runs"))
    return TS_TYPE_RUNS_PAGE;
  return g_str_equal (name, "evaluate") ? TS_TYPE_EVALUATE_PAGE : TS_TYPE_PREDICT_PAGE;
}

/* Pages are built when first seen, so that the window opens sooner. */
static void
on_page_changed (TsWindow *self)
{
  GtkWidget *holder = adw_view_stack_get_visible_child (self->pages);
  const char *name = adw_view_stack_get_visible_child_name (self->pages);

  if (holder == NULL || adw_bin_get_child (ADW_BIN (holder)) != NULL)
    return;

  adw_bin_set_child (ADW_BIN (holder),
                     g_object_new (get_page_type (name), "document", self->document, NULL));

  /* The stack has already tried to hand the focus on, when there was nothing here to take it. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->pages)) != NULL)
    gtk_widget_child_focus (holder, GTK_DIR_TAB_FORWARD);
}

/* Elsewhere Space belongs to whatever has the focus. */
static gboolean
on_space (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  TsWindow *self = TS_WINDOW (widget);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->train_page)))
    return FALSE;
  if (focus != NULL && gtk_widget_get_native (focus) != GTK_NATIVE (self))
    return FALSE;
  if (GTK_IS_TEXT (focus)
      && gtk_text_get_input_purpose (GTK_TEXT (focus)) != GTK_INPUT_PURPOSE_NUMBER)
    return FALSE;

  /* A number has no spaces, so there Space finishes it. */
  if (GTK_IS_TEXT (focus))
    g_signal_emit_by_name (focus, "activate");
  return gtk_widget_activate_action (widget, "win.train", NULL);
}

static void
catch_space (TsWindow *self)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_space, 0),
                        gtk_callback_action_new (on_space, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
add_property_action (TsWindow *self, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

static void
follow (TsWindow *self, const char *signal, GCallback callback)
{
  g_signal_connect_object (self->document, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
follow_document (TsWindow *self)
{
  g_object_set (self->train_page, "document", self->document, NULL);
  g_object_set (self->progress, "document", self->document, NULL);
  follow (self, "notify::data", G_CALLBACK (on_loading_changed));
  follow (self, "notify::loading", G_CALLBACK (on_loading_changed));
  follow (self, "notify::failure", G_CALLBACK (show_failure));
  follow (self, "cleared", G_CALLBACK (show_canvas));
  follow (self, "notify::path", G_CALLBACK (update_title));
  follow (self, "changed", G_CALLBACK (update_actions));
  follow (self, "message", G_CALLBACK (ts_dialogs_toast));
  follow (self, "problem", G_CALLBACK (ts_dialogs_tell));
  on_loading_changed (self);
}

static void
ts_window_show (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (ts_window_parent_class)->show (widget);
  ts_train_page_focus_play (TS_WINDOW (widget)->train_page);
}

/* The run ends with the window, whoever still holds a reference to it. */
static void
ts_window_unrealize (GtkWidget *widget)
{
  /* GTK 4.8 never frees a popover that still has the focus. */
  gtk_window_set_focus (GTK_WINDOW (widget), NULL);
  GTK_WIDGET_CLASS (ts_window_parent_class)->unrealize (widget);
  ts_document_close (TS_WINDOW (widget)->document);
}

static void
ts_window_dispose (GObject *object)
{
  TsWindow *self = TS_WINDOW (object);

  /* These hold widgets, which in turn hold the window's actions. */
  g_action_map_remove_action (G_ACTION_MAP (self), "page");
  g_action_map_remove_action (G_ACTION_MAP (self), "stepper");
  g_action_map_remove_action (G_ACTION_MAP (self), "sidebar");
  g_action_map_remove_action (G_ACTION_MAP (self), "view");
  g_action_map_remove_action (G_ACTION_MAP (self), "present");
  G_OBJECT_CLASS (ts_window_parent_class)->dispose (object);
  g_clear_pointer (&self->draft, ts_draft_free);
  g_clear_object (&self->document);
}

static void
ts_window_class_init (TsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_window_dispose;
  widget_class->show = ts_window_show;
  widget_class->unrealize = ts_window_unrealize;

  g_type_ensure (TS_TYPE_TRAIN_PAGE);
  g_type_ensure (TS_TYPE_PROGRESS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/thetascope/Thetascope/window.ui");
  gtk_widget_class_bind_template_child (widget_class, TsWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, flap);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, train_page);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, title);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, data_notice);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, data_notice_label);
  gtk_widget_class_bind_template_child (widget_class, TsWindow, adopt_button);

  /* Not accelerators, which would take the keys from text fields. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.redo", NULL);
}

static void
ts_window_init (TsWindow *self)
{
  self->document = ts_document_new ();
  self->draft = ts_draft_new (self->document);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->zoom = ts_zoom_wrap (ADW_APPLICATION_WINDOW (self));
  ts_dialogs_attach (GTK_WINDOW (self), self->document, self->toasts);
  show_train_page (self);
  g_signal_connect_object (self->pages, "notify::visible-child", G_CALLBACK (on_page_changed), self,
                           G_CONNECT_SWAPPED);

  ts_run_actions_install (GTK_WIDGET (self));
  ts_opening_install (GTK_WIDGET (self), self->recent_menu);
  ts_saving_install (GTK_WIDGET (self));
  ts_copy_command_install (GTK_WIDGET (self));
  add_property_action (self, "page", self->pages, "visible-child-name");
  add_property_action (self, "stepper", self->train_page, "stepping");
  add_property_action (self, "sidebar", self->train_page, "show-sidebar");
  add_property_action (self, "present", self->zoom, "presenting");
  ts_recording_install (GTK_WIDGET (self), ts_train_page_get_cards (self->train_page));
  ts_lesson_pane_install (GTK_WIDGET (self), self->flap);
  ts_handout_dialog_install (GTK_WIDGET (self));
  ts_term_tips_install (GTK_WIDGET (self));
  catch_space (self);
  follow_document (self);
  add_property_action (self, "view", self->train_page, "view");

  ts_preferences_bind ("window-width", self, "default-width");
  ts_preferences_bind ("window-height", self, "default-height");
  ts_preferences_bind ("window-maximized", self, "maximized");
}

TsWindow *
ts_window_new (GtkApplication *application)
{
  return g_object_new (TS_TYPE_WINDOW, "application", application, NULL);
}
