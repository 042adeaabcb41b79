#include "app/predict/column-picker.h"

#include "app/widgets/widget.h"
#include "table/rows/write.h"

#include <glib/gi18n.h>

/* What was chosen for one column. */
typedef struct
{
  char *key; /* its own name, after a letter that says where it comes from */
  int column;
  gboolean is_written;
  char *name; /* as typed, or NULL */
} Choice;

struct _TsColumnPicker
{
  GtkBox parent_instance;

  GtkListView *list;
  GHashTable *choices; /* by key: all that were ever offered */
  GPtrArray *offered;  /* the predicted ones first, as in the grid */
  guint n_added;
};

G_DEFINE_FINAL_TYPE (TsColumnPicker, ts_column_picker, GTK_TYPE_BOX)

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  g_free (choice->key);
  g_free (choice->name);
  g_free (choice);
}

static void
show_choices (TsColumnPicker *self)
{
  GtkStringList *names = gtk_string_list_new (NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (names));

  for (guint i = 0; i < self->offered->len; i++)
    gtk_string_list_append (names, ((Choice *) self->offered->pdata[i])->key + 1);
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
  g_signal_emit_by_name (self, "changed");
}

static void
add_choice (TsColumnPicker *self, GPtrArray *offered, char origin, const char *name, int column,
            gboolean is_written)
{
  g_autofree char *key = g_strdup_printf ("%c%s", origin, name);
  Choice *choice = g_hash_table_lookup (self->choices, key);

  if (choice == NULL)
    {
      choice = g_new0 (Choice, 1);
      choice->key = g_steal_pointer (&key);
      choice->is_written = is_written;
      g_hash_table_insert (self->choices, choice->key, choice);
    }
  choice->column = column;
  g_ptr_array_add (offered, choice);
}

void
ts_column_picker_offer (TsColumnPicker *self, const TsPredictions *predictions)
{
  g_autoptr (GPtrArray) offered = g_ptr_array_new ();
  const TsRowList *list = predictions != NULL ? predictions->list : NULL;

  self->n_added = list != NULL ? list->n_added : 0;
  for (int i = 0; list != NULL && i < list->n_columns; i++)
    {
      if (i == list->n_added)
        add_choice (self, offered, 'n', _ ("Row"), TS_ROW_NUMBER, FALSE);
      add_choice (self, offered, i < list->n_added ? 'a' : 't', ts_row_list_get_name (list, i), i,
                  i < list->n_added ? i < predictions->n_predicted
                                    : ts_table_is_identifier (list->table, i - list->n_added));
    }

  /* New predictions for the same columns must not disturb someone who is typing a name. */
  if (list != NULL && offered->len == self->offered->len
      && memcmp (offered->pdata, self->offered->pdata, offered->len * sizeof (gpointer)) == 0)
    return;
  gtk_list_view_set_model (self->list, NULL);
  g_ptr_array_unref (self->offered);
  self->offered = g_steal_pointer (&offered);
  if (list == NULL)
    g_hash_table_remove_all (self->choices);
  show_choices (self);
}

GArray *
ts_column_picker_dup_columns (TsColumnPicker *self)
{
  GArray *columns = ts_written_columns_new ();

  for (guint i = 0; i < self->offered->len; i++)
    {
      const Choice *choice = self->offered->pdata[(i + self->n_added) % self->offered->len];

      if (choice->is_written)
        {
          TsWrittenColumn column = {
            choice->column, g_strdup (choice->name != NULL ? choice->name : choice->key + 1)
          };

          g_array_append_val (columns, column);
        }
    }
  return columns;
}

static void
write_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsColumnPicker *self = TS_COLUMN_PICKER (widget);

  for (guint i = 0; i < self->offered->len; i++)
    ((Choice *) self->offered->pdata[i])->is_written = g_variant_get_boolean (parameter);
  show_choices (self);
}

/* A row has no choice while it is being filled. */
static void
on_edited (GtkWidget *row)
{
  Choice *choice = g_object_get_data (G_OBJECT (row), "choice");
  GtkWidget *entry = gtk_widget_get_last_child (row);
  const char *name = gtk_editable_get_text (GTK_EDITABLE (entry));

  if (choice == NULL)
    return;
  choice->is_written =
      gtk_check_button_get_active (GTK_CHECK_BUTTON (gtk_widget_get_first_child (row)));
  g_free (choice->name);
  choice->name = *name != '\0' ? g_strdup (name) : NULL;
  gtk_widget_set_child_visible (entry, choice->is_written);
  g_signal_emit_by_name (gtk_widget_get_ancestor (row, TS_TYPE_COLUMN_PICKER), "changed");
}

static void
on_setup (TsColumnPicker *self, GtkListItem *item)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-start", 6, "margin-end", 6, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "margin-start", 6, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "hexpand", TRUE, NULL);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 10, "max-width-chars", 10,
                                   "placeholder-text", _ ("Rename"), NULL);

  g_signal_connect_swapped (check, "toggled", G_CALLBACK (on_edited), row);
  g_signal_connect_swapped (entry, "changed", G_CALLBACK (on_edited), row);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  label, NULL, -1);
  gtk_box_append (GTK_BOX (row), check);
  gtk_box_append (GTK_BOX (row), entry);
  gtk_list_item_set_child (item, row);
}

static void
on_bind (TsColumnPicker *self, GtkListItem *item)
{
  Choice *choice = self->offered->pdata[gtk_list_item_get_position (item)];
  GtkWidget *row = gtk_list_item_get_child (item), *entry = gtk_widget_get_last_child (row);
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_widget_get_first_child (row));
  g_autofree char *spoken = g_strdup_printf (_ ("New Name for “%s”"), choice->key + 1);

  g_object_set_data (G_OBJECT (row), "choice", NULL);
  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)), choice->key + 1);
  gtk_check_button_set_active (check, choice->is_written);
  gtk_editable_set_text (GTK_EDITABLE (entry), choice->name != NULL ? choice->name : "");
  gtk_widget_set_child_visible (entry, choice->is_written);
  ts_widget_set_spoken_name (entry, spoken);
  g_object_set_data (G_OBJECT (row), "choice", choice);

  /* So that the keyboard goes from box to box. */
  gtk_widget_set_focusable (gtk_widget_get_parent (row), FALSE);
}

static void
ts_column_picker_finalize (GObject *object)
{
  g_ptr_array_unref (TS_COLUMN_PICKER (object)->offered);
  g_hash_table_unref (TS_COLUMN_PICKER (object)->choices);
  G_OBJECT_CLASS (ts_column_picker_parent_class)->finalize (object);
}

static void
ts_column_picker_class_init (TsColumnPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_column_picker_finalize;
  ts_signal_new ("changed", klass, 0);
  gtk_widget_class_install_action (widget_class, "columns.all", "b", write_all);
  ts_widget_class_set_template (widget_class, "column-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, TsColumnPicker, list);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
ts_column_picker_init (TsColumnPicker *self)
{
  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_choice);
  self->offered = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
