#include "app/lesson/term-tips.h"

#include "app/widgets/dialogs.h"
#include "lesson/terms.h"

#include <glib/gi18n.h>

/* A column called “cost” or a class called “test” is the user's word, and not ours. */
static gboolean
is_users_word (const TsData *data, const char *text)
{
  for (int i = 0; i < data->n_columns; i++)
    if (g_str_equal (ts_column_get_title (&data->columns[i]), text))
      return TRUE;
  return g_str_equal (data->source->title, text)
         || (data->n_classes > 0 && g_strv_contains ((const char *const *) data->classes, text));
}

const char *
ts_term_tips_explain (GtkLabel *label)
{
  const TsData *data = ts_document_get_data (ts_dialogs_get_document (GTK_WIDGET (label)));
  const TsTerm *term = ts_term_for_caption (gtk_label_get_text (label));

  if (term == NULL || (data != NULL && is_users_word (data, gtk_label_get_text (label))))
    return NULL;
  return _ (term->meaning);
}

static gboolean
on_query_tooltip (GtkWidget *content, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  GtkWidget *widget = by_keyboard ? NULL : gtk_widget_pick (content, x, y, GTK_PICK_DEFAULT);
  const char *meaning = GTK_IS_LABEL (widget) ? ts_term_tips_explain (GTK_LABEL (widget)) : NULL;

  gtk_tooltip_set_text (tooltip, meaning);
  return meaning != NULL;
}

void
ts_term_tips_install (GtkWidget *window)
{
  GtkWidget *content = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));

  gtk_widget_set_has_tooltip (content, TRUE);
  g_signal_connect (content, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

/* The earliest term in @text that is not yet among @linked. */
static const TsTerm *
find_next (const char *text, GHashTable *linked, const char **start, gsize *length)
{
  const TsTerm *first = NULL;

  *start = text + strlen (text);
  for (const TsTerm *term = ts_terms; term->word != NULL; term++)
    {
      gsize size;
      const char *found =
          g_hash_table_contains (linked, term) ? NULL : ts_term_find_in (term, text, &size);

      if (found != NULL && found < *start)
        {
          first = term;
          *start = found;
          *length = size;
        }
    }
  return first;
}

static void
append_escaped (GString *markup, const char *text, gssize length, const char *after)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append_printf (markup, "%s%s", escaped, after);
}

void
ts_term_tips_show_text (GtkLabel *label, const char *text)
{
  g_autoptr (GHashTable) linked = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) markup = g_string_new (NULL);

  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
  while (text != NULL && *text != '\0')
    {
      const char *start;
      gsize length = 0;
      const TsTerm *term = find_next (text, linked, &start, &length);

      append_escaped (markup, text, start - text, term != NULL ? "<a href=\"" : "");
      if (term != NULL)
        {
          append_escaped (markup, _ (term->meaning), -1, "\" title=\"");
          append_escaped (markup, _ (term->meaning), -1, "\">");
          append_escaped (markup, start, (gssize) length, "</a>");
          g_hash_table_add (linked, (gpointer) term);
        }
      text = start + length;
    }
  if (!g_str_equal (markup->str, gtk_label_get_label (label)))
    gtk_label_set_markup (label, markup->str);
}
