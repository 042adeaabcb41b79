#include "app/lesson/lesson-pane.h"

#include "app/lesson/controls.h"
#include "app/lesson/help-list.h"
#include "app/lesson/lesson-offer.h"
#include "app/lesson/term-tips.h"
#include "app/preferences.h"
#include "app/runs/sweep-panel.h"
#include "app/sidebar/layer-editor.h"
#include "app/sidebar/setting-row.h"
#include "app/sidebar/sidebar.h"
#include "app/widgets/dialogs.h"
#include "lesson/course.h"

#include <glib/gi18n.h>

/* A narrower window has no room for the settings, the plots and the pane side by side. */
#define WIDTH_FOR_ALL 1240

struct _TsLessonPane
{
  TsPanel parent_instance;

  GtkWidget *window;
  AdwFlap *flap;
  TsGuide *guide;
  GtkWidget *help;    /* NULL while the step is shown */
  GPtrArray *pointed; /* of widgets */
  gboolean hid_sidebar;
  gboolean follows_sweeps;
  const TsLessonStep *rows_step; /* whose settings are in the pane */
  int frames_to_scroll;

  GtkWidget *index_button;
  GtkLabel *title;
  GtkLabel *position;
  GtkStack *stack;
  GtkWidget *step_page;
  GtkProgressBar *progress;
  GtkScrolledWindow *scroller;
  GtkLabel *text;
  GtkLabel *meaning;
  GtkLabel *task;
  GtkBox *rows;
  GtkWidget *demonstrate;
  GtkLabel *outcome;
  GtkButton *next;
};

G_DEFINE_FINAL_TYPE (TsLessonPane, ts_lesson_pane, TS_TYPE_PANEL)

TsGuide *
ts_lesson_pane_get_guide (TsLessonPane *self)
{
  return self->guide;
}

static gboolean
shows_sidebar (TsLessonPane *self)
{
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->window), "sidebar");

  return state != NULL && g_variant_get_boolean (state);
}

static void
make_room (TsLessonPane *self, gboolean wanted)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self->flap));
  gboolean narrow;

  if (width == 0)
    g_object_get (self->window, "default-width", &width, NULL);
  narrow = wanted && width < WIDTH_FOR_ALL;
  if (narrow == self->hid_sidebar || (narrow && !shows_sidebar (self)))
    return;

  self->hid_sidebar = narrow;
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "sidebar",
                                      g_variant_new_boolean (!narrow));
}

static void
scroll_to (GtkWidget *widget)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  if (viewport != NULL && gtk_widget_get_mapped (widget)
      && gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)),
                                    &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)),
                               bounds.origin.y - 12, bounds.origin.y + bounds.size.height + 24);
}

/* What has only just been shown has no place until a frame has been laid out. */
static gboolean
scroll_when_laid_out (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  TsLessonPane *self = TS_LESSON_PANE (widget);

  if (--self->frames_to_scroll > 0)
    return G_SOURCE_CONTINUE;

  for (guint i = 0; i < self->pointed->len; i++)
    if (!gtk_widget_is_ancestor (g_ptr_array_index (self->pointed, i), widget))
      scroll_to (g_ptr_array_index (self->pointed, i));
  scroll_to (GTK_WIDGET (self->outcome));
  return G_SOURCE_REMOVE;
}

static void
stop_pointing (gpointer widget)
{
  gtk_widget_remove_css_class (widget, "pointed");
  g_object_unref (widget);
}

/* Without the sidebar, the settings that a step is about are edited in the pane itself. */
static void
show_rows (TsLessonPane *self, const TsLessonStep *step)
{
  TsDocument *document = ts_panel_get_document (self);
  GtkWidget *row;

  if (step == self->rows_step)
    return;

  self->rows_step = step;
  while ((row = gtk_widget_get_first_child (GTK_WIDGET (self->rows))) != NULL)
    gtk_box_remove (self->rows, row);
  for (guint i = 0; step != NULL && i < step->point->len; i++)
    {
      TsSetting setting = ts_controls_find_setting (g_ptr_array_index (step->point, i));

      if (setting == TS_SETTING_HIDDEN || setting == TS_SETTING_ACTIVATION)
        gtk_box_append (self->rows,
                        g_object_new (TS_TYPE_LAYER_EDITOR, "document", document, NULL));
      else if (setting < TS_N_SETTINGS)
        gtk_box_append (self->rows, ts_setting_row_new (document, setting));
    }
}

static void
point (TsLessonPane *self)
{
  TsGuideState state = ts_guide_get_state (self->guide);
  const TsLessonStep *step =
      self->help == NULL && adw_flap_get_reveal_flap (self->flap) && state >= TS_GUIDE_WAITING
          ? ts_guide_get_step (self->guide)
          : NULL;

  g_ptr_array_set_size (self->pointed, 0);
  show_rows (self, shows_sidebar (self) ? NULL : step);
  gtk_widget_set_visible (GTK_WIDGET (self->rows),
                          gtk_widget_get_first_child (GTK_WIDGET (self->rows)) != NULL);
  if (step == NULL)
    return;

  for (guint i = 0; i < step->point->len && (state != TS_GUIDE_DONE || step->until->len == 0); i++)
    {
      GtkWidget *widget = ts_controls_find (self->window, g_ptr_array_index (step->point, i));

      if (widget == NULL)
        continue;
      gtk_widget_add_css_class (widget, "pointed");
      g_ptr_array_add (self->pointed, g_object_ref (widget));
    }
  if (self->frames_to_scroll == 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_when_laid_out, NULL, NULL);
  self->frames_to_scroll = 2;
}

static const char *
describe_outcome (const TsLessonStep *step, TsGuideState state)
{
  if (state == TS_GUIDE_ASTRAY)
    return _ ("This step’s data is not open. Set the step up again with the round arrow below.");
  if (state == TS_GUIDE_DIFFERENT)
    return _ ("That turned out differently from what the lesson expects, perhaps because another "
              "setting has changed. Set the step up again with the round arrow below, or skip it.");
  if (state != TS_GUIDE_DONE)
    return NULL;
  return step->result == NULL && step->until->len > 0 ? _ ("That’s it.") : step->result;
}

static gboolean
is_last (TsLessonPane *self)
{
  return ts_guide_get_index (self->guide) + 1 == ts_guide_get_lesson (self->guide)->steps->len;
}

static void
show_step (TsLessonPane *self, const TsLesson *lesson)
{
  const TsLessonStep *step = ts_guide_get_step (self->guide);
  TsGuideState state = ts_guide_get_state (self->guide);
  guint index = ts_guide_get_index (self->guide);
  gboolean done = state == TS_GUIDE_DONE;
  g_autofree char *position =
      g_strdup_printf (_ ("Step %d of %d"), (int) index + 1, (int) lesson->steps->len);
  const char *onward = done || step->until->len == 0 ? _ ("Next") : _ ("Skip");

  if (is_last (self))
    onward = ts_course_get_next (lesson) != NULL ? _ ("Next Lesson") : _ ("Finish");

  gtk_label_set_text (self->title, lesson->title);
  ts_widget_show_text (self->position, lesson->steps->len > 1 ? position : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), lesson->steps->len > 1);
  gtk_progress_bar_set_fraction (self->progress, (double) (index + done) / lesson->steps->len);
  ts_term_tips_show_text (self->text, step->text);
  ts_widget_show_text (self->task, step->task);
  ts_term_tips_show_text (self->outcome, describe_outcome (step, state));
  ts_widget_set_css_class (self->outcome, "done", done);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->outcome),
                               state == TS_GUIDE_DIFFERENT ? ts_guide_get_refutation (self->guide)
                                                           : NULL);
  if ((done || state == TS_GUIDE_DOING) && gtk_widget_is_focus (self->demonstrate))
    gtk_widget_grab_focus (GTK_WIDGET (self->next));
  gtk_widget_set_visible (self->demonstrate, step->moves->len > 0 && !done);
  gtk_widget_set_sensitive (self->demonstrate, state != TS_GUIDE_DOING);
  gtk_button_set_label (self->next, onward);
  ts_widget_set_css_class (self->next, "suggested-action", done);
  if (done && is_last (self) && lesson->name != NULL)
    ts_preferences_add_finished_lesson (lesson->name);
}

static void
enable (TsLessonPane *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), action)), enabled);
}

/* The Runs page is built only when it is first shown. */
static void
follow_sweeps (TsLessonPane *self)
{
  GtkWidget *panel =
      self->follows_sweeps ? NULL : ts_controls_find_type (self->window, TS_TYPE_SWEEP_PANEL);

  if (panel == NULL)
    return;
  self->follows_sweeps = TRUE;
  g_signal_connect_object (panel, "swept", G_CALLBACK (ts_guide_note_sweep), self->guide,
                           G_CONNECT_SWAPPED);
}

static void
update (TsLessonPane *self)
{
  const TsLesson *lesson = ts_guide_get_lesson (self->guide);
  gboolean stepping = lesson != NULL && self->help == NULL;

  enable (self, "lesson-next", stepping);
  enable (self, "lesson-again", stepping);
  enable (self, "lesson-back", stepping && ts_guide_get_index (self->guide) > 0);
  gtk_widget_set_visible (self->index_button, stepping);
  if (lesson != NULL)
    follow_sweeps (self);
  if (stepping)
    show_step (self, lesson);
  else
    {
      gtk_label_set_text (self->title, _ ("Lessons and Help"));
      ts_widget_show_text (self->position, NULL);
    }
  point (self);
}

/* The help is made anew each time, since lessons get finished. */
static void
set_helping (TsLessonPane *self, gboolean helping)
{
  GtkWidget *before = self->help;

  self->help = helping ? ts_help_list_new (ts_guide_get_lesson (self->guide)) : NULL;
  if (helping)
    gtk_stack_add_child (self->stack, self->help);
  gtk_stack_set_visible_child (self->stack, helping ? self->help : self->step_page);
  if (before != NULL)
    gtk_stack_remove (self->stack, before);
  update (self);
}

static void
begin_reading (TsLessonPane *self)
{
  ts_sidebar_fold_revealed (ts_controls_find_type (self->window, TS_TYPE_SIDEBAR));
  ts_widget_show_text (self->meaning, NULL);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

/* A closed flap would still lay the pane out, and offer it to screen readers. */
static void
hide_when_closed (TsLessonPane *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), adw_flap_get_reveal_flap (self->flap)
                                                 || adw_flap_get_reveal_progress (self->flap) > 0);
}

static void
on_revealed (TsLessonPane *self)
{
  gboolean revealed = adw_flap_get_reveal_flap (self->flap);

  hide_when_closed (self);
  make_room (self, revealed);
  if (revealed)
    set_helping (self, ts_guide_get_lesson (self->guide) == NULL);
  else
    point (self);
}

static void
on_close (TsLessonPane *self)
{
  show_rows (self, NULL);
  ts_guide_open (self->guide, NULL);
  adw_flap_set_reveal_flap (self->flap, FALSE);
}

void
ts_lesson_pane_open (GtkWidget *window, const char *name)
{
  TsLessonPane *self = ts_controls_find_type (window, TS_TYPE_LESSON_PANE);
  g_autoptr (GError) error = NULL;
  g_autoptr (TsLesson) lesson = ts_course_load (name, ts_controls_list_names, &error);

  if (lesson == NULL)
    {
      ts_dialogs_tell (window, _ ("Could Not Open the Lesson"), error->message);
      return;
    }

  show_rows (self, NULL);
  ts_guide_open (self->guide, lesson);
  adw_flap_set_reveal_flap (self->flap, TRUE);
  set_helping (self, FALSE);
  begin_reading (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->next));
  ts_lesson_offer_withdraw (window);
}

static void
open_lesson (GSimpleAction *action, GVariant *name, gpointer self)
{
  ts_lesson_pane_open (TS_LESSON_PANE (self)->window, g_variant_get_string (name, NULL));
}

static void
move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TsLessonPane *self = data;
  const char *name = g_action_get_name (G_ACTION (action));
  const char *following = ts_course_get_next (ts_guide_get_lesson (self->guide));
  int offset = g_str_equal (name, "lesson-next") - g_str_equal (name, "lesson-back");

  begin_reading (self);
  if (offset <= 0 || !is_last (self))
    ts_guide_go (self->guide, ts_guide_get_index (self->guide) + offset);
  else if (following != NULL)
    ts_lesson_pane_open (self->window, following);
  else
    on_close (self);
}

/* Asking again goes back to the lesson, or else closes the pane. */
static void
toggle_help (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  TsLessonPane *self = data;
  gboolean was_helping = self->help != NULL && adw_flap_get_reveal_flap (self->flap);

  adw_flap_set_reveal_flap (self->flap, !was_helping || ts_guide_get_lesson (self->guide) != NULL);
  if (!adw_flap_get_reveal_flap (self->flap))
    return;

  if (was_helping || self->help == NULL)
    set_helping (self, !was_helping);
  gtk_widget_child_focus (GTK_WIDGET (self->stack), GTK_DIR_TAB_FORWARD);
}

static void
on_demonstrate (TsLessonPane *self)
{
  ts_guide_demonstrate (self->guide);
}

static gboolean
on_term (TsLessonPane *self, const char *meaning)
{
  gboolean again = gtk_widget_get_visible (GTK_WIDGET (self->meaning))
                   && g_str_equal (meaning, gtk_label_get_text (self->meaning));

  ts_widget_show_text (self->meaning, again ? NULL : meaning);
  return TRUE;
}

static void
on_window_changed (TsLessonPane *self, const char *action)
{
  if (self->guide == NULL || ts_guide_get_lesson (self->guide) == NULL
      || !g_strv_contains ((const char *[]){ "page", "view", "stepper", "sidebar", NULL }, action))
    return;
  follow_sweeps (self);
  ts_guide_look (self->guide);
  point (self);
}

static void
on_folded (TsLessonPane *self)
{
  if (adw_flap_get_folded (self->flap))
    make_room (self, adw_flap_get_reveal_flap (self->flap));
}

void
ts_lesson_pane_install (GtkWidget *window, AdwFlap *flap)
{
  static const GActionEntry entries[] = {
    { "lesson", open_lesson, "s" }, { "lesson-next", move }, { "lesson-back", move },
    { "lesson-again", move },       { "help", toggle_help },
  };
  TsDocument *document = ts_dialogs_get_document (window);
  TsLessonPane *self = g_object_new (TS_TYPE_LESSON_PANE, "document", document, NULL);

  self->window = window;
  self->flap = flap;
  self->guide = ts_guide_new (document);
  adw_flap_set_flap (flap, GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), self);

  g_signal_connect_swapped (self->guide, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->guide, "rewind", G_CALLBACK (ts_controls_rewind), window);
  g_signal_connect_swapped (self->guide, "show", G_CALLBACK (ts_controls_show), window);
  g_signal_connect_swapped (self->guide, "press", G_CALLBACK (ts_controls_press), window);
  g_signal_connect_swapped (self->guide, "sweep", G_CALLBACK (ts_controls_sweep), window);
  g_signal_connect_swapped (self->guide, "is-showing", G_CALLBACK (ts_controls_is_showing), window);
  g_signal_connect_object (flap, "notify::reveal-flap", G_CALLBACK (on_revealed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (flap, "notify::reveal-progress", G_CALLBACK (hide_when_closed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (flap, "notify::folded", G_CALLBACK (on_folded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "action-state-changed", G_CALLBACK (on_window_changed), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

/* The lesson ends with the window, and the next window must not remember the sidebar as hidden. */
static void
ts_lesson_pane_unrealize (GtkWidget *widget)
{
  TsLessonPane *self = TS_LESSON_PANE (widget);

  ts_guide_open (self->guide, NULL);
  make_room (self, FALSE);
  GTK_WIDGET_CLASS (ts_lesson_pane_parent_class)->unrealize (widget);
}

static void
ts_lesson_pane_dispose (GObject *object)
{
  TsLessonPane *self = TS_LESSON_PANE (object);

  g_clear_object (&self->guide);
  g_clear_pointer (&self->pointed, g_ptr_array_unref);
  G_OBJECT_CLASS (ts_lesson_pane_parent_class)->dispose (object);
}

static void
ts_lesson_pane_class_init (TsLessonPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_lesson_pane_dispose;
  widget_class->unrealize = ts_lesson_pane_unrealize;

  ts_widget_class_set_template (widget_class, "lesson-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, index_button);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, title);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, position);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, stack);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, step_page);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, progress);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, text);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, meaning);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, task);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, rows);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, demonstrate);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, outcome);
  gtk_widget_class_bind_template_child (widget_class, TsLessonPane, next);
  gtk_widget_class_bind_template_callback (widget_class, on_close);
  gtk_widget_class_bind_template_callback (widget_class, on_demonstrate);
  gtk_widget_class_bind_template_callback (widget_class, on_term);
}

static void
ts_lesson_pane_init (TsLessonPane *self)
{
  self->pointed = g_ptr_array_new_with_free_func (stop_pointing);
  gtk_widget_init_template (GTK_WIDGET (self));
}
