#include "app/lesson/help-list.h"

#include "app/lesson/controls.h"
#include "app/preferences.h"
#include "app/widgets/widget.h"
#include "lesson/course.h"
#include "lesson/terms.h"

#include <glib/gi18n.h>

static GtkWidget *
create_label (const char *text, const char *style, const char *other_style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "hexpand", TRUE, "css-classes",
                       (const char *[]){ style, other_style, NULL }, NULL);
}

static GtkWidget *
create_entry (const char *title, const char *detail)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_box_append (GTK_BOX (box), create_label (title, "body", NULL));
  gtk_box_append (GTK_BOX (box), create_label (detail, "caption", "dim-label"));
  return box;
}

static GtkWidget *
add_button (GtkBox *page, const char *title, const char *detail, const char *action)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE, NULL);

  gtk_box_append (GTK_BOX (line), create_entry (title, detail));
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  ts_widget_set_spoken_name (button, title);
  gtk_box_append (page, button);
  return line;
}

static GtkBox *
add_page (GtkStack *stack, const char *name, const char *title)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "margin-start", 3, "margin-end", 3, "margin-bottom", 12, NULL);
  GtkWidget *viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", box, NULL);

  gtk_stack_add_titled (stack,
                        g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "child", viewport, NULL),
                        name, title);
  return GTK_BOX (box);
}

static void
add_lessons (GtkBox *page)
{
  for (int i = 0; ts_course_names[i] != NULL; i++)
    {
      g_autoptr (TsLesson) lesson =
          ts_course_load (ts_course_names[i], ts_controls_list_names, NULL);
      g_autofree char *title = g_strdup_printf ("%d. %s", i + 1, lesson->title);
      g_autofree char *action = g_strconcat ("win.lesson::", lesson->name, NULL);
      GtkWidget *line = add_button (page, title, lesson->summary, action);

      if (ts_preferences_has_finished_lesson (lesson->name))
        gtk_box_append (GTK_BOX (line),
                        g_object_new (GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                                      "tooltip-text", _ ("Finished"), "css-classes",
                                      (const char *[]){ "success", NULL }, NULL));
    }
}

static void
add_terms (GtkBox *page)
{
  g_object_set (page, "spacing", 12, "margin-start", 12, "margin-end", 12, NULL);
  for (const TsTerm *term = ts_terms; term->word != NULL; term++)
    {
      GtkWidget *entry = create_entry (ts_term_get_word (term), _ (term->meaning));

      gtk_widget_add_css_class (gtk_widget_get_first_child (entry), "heading");
      gtk_widget_remove_css_class (gtk_widget_get_first_child (entry), "body");
      gtk_widget_set_css_classes (gtk_widget_get_last_child (entry), (const char *[]){ NULL });
      gtk_box_append (page, entry);
    }
}

GtkWidget *
ts_help_list_new (const TsLesson *current)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkStack *stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  GtkBox *lessons = add_page (stack, "lessons", _ ("Lessons"));

  if (current != NULL)
    add_button (lessons, _ ("Carry On"), current->title, "win.help");
  add_lessons (lessons);
  add_terms (add_page (stack, "terms", _ ("Terms")));

  gtk_box_append (box, g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", stack, "css-classes",
                                     (const char *[]){ "linked", "narrow", NULL }, "margin-start",
                                     12, "margin-end", 12, NULL));
  gtk_box_append (box, GTK_WIDGET (stack));
  gtk_box_append (box,
                  g_object_new (GTK_TYPE_BUTTON, "label", _ ("_Keyboard Shortcuts"),
                                "use-underline", TRUE, "action-name", "win.show-help-overlay",
                                "margin-start", 12, "margin-end", 12, "margin-bottom", 12, NULL));
  return GTK_WIDGET (box);
}
