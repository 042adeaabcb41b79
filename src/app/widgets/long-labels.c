#include "app/widgets/long-labels.h"

#define KEPT_AT_EACH_END 100

static void (*inherited_notify) (GObject *object, GParamSpec *pspec);

static void
cut_middle (GtkLabel *label)
{
  const char *text = gtk_label_get_text (label);
  glong length = g_utf8_strlen (text, -1);
  g_autofree char *start = NULL;
  g_autofree char *cut = NULL;
  g_autofree char *markup = NULL;

  if (length <= TS_LONGEST_LABEL)
    return;

  start = g_utf8_substring (text, 0, KEPT_AT_EACH_END);
  cut = g_strconcat (start, "…", g_utf8_offset_to_pointer (text, length - KEPT_AT_EACH_END), NULL);
  markup = g_markup_escape_text (cut, -1);
  gtk_label_set_label (label, gtk_label_get_use_markup (label) ? markup : cut);
}

static void
notify (GObject *label, GParamSpec *pspec)
{
  if (g_str_equal (pspec->name, "label"))
    cut_middle (GTK_LABEL (label));
  if (inherited_notify != NULL)
    inherited_notify (label, pspec);
}

/* GtkLabel cannot be derived from, “notify” takes no emission hooks, and a label may be measured
 * before any other signal. That leaves the class's own handler. */
void
ts_long_labels_install (void)
{
  g_autoptr (GTypeClass) label_class = g_type_class_ref (GTK_TYPE_LABEL);

  inherited_notify = G_OBJECT_CLASS (label_class)->notify;
  G_OBJECT_CLASS (label_class)->notify = notify;
}
