#include "app/predict/keep-row.h"

#include "app/widgets/widget.h"
#include "table/infer/data.h"

#include <glib/gi18n.h>

#define NAMES_SHOWN 4

struct _TsKeepRow
{
  AdwActionRow parent_instance;

  GtkListView *list;
  const TsTable *table;
  gboolean *kept;
};

G_DEFINE_FINAL_TYPE (TsKeepRow, ts_keep_row, ADW_TYPE_ACTION_ROW)

static GArray *
list_kept (TsKeepRow *self)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < ts_table_count_columns (self->table); i++)
    if (self->kept[i])
      g_array_append_val (columns, i);
  return columns;
}

char *
ts_keep_row_dup_columns (TsKeepRow *self)
{
  g_autoptr (GArray) columns = list_kept (self);

  if (columns->len == 0)
    return NULL;
  return ts_table_name_columns (self->table, (int *) columns->data, (int) columns->len);
}

static void
show_choice (TsKeepRow *self)
{
  g_autoptr (GArray) columns = list_kept (self);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (columns->len, NAMES_SHOWN); i++)
    g_string_append_printf (
        names, "%s%s", i > 0 ? ", " : "",
        ts_table_get_column_name (self->table, g_array_index (columns, int, i)));
  if (columns->len > NAMES_SHOWN)
    g_string_append_printf (names, " +%u", columns->len - NAMES_SHOWN);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self),
                               columns->len > 0 ? names->str : C_ ("columns", "None"));
}

static void
show_columns (TsKeepRow *self)
{
  GtkStringList *names = gtk_string_list_new (NULL);
  g_autoptr (GtkNoSelection) model = gtk_no_selection_new (G_LIST_MODEL (names));

  for (int i = 0; i < ts_table_count_columns (self->table); i++)
    gtk_string_list_append (names, ts_table_get_column_name (self->table, i));
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (model));
  show_choice (self);
}

void
ts_keep_row_set_table (TsKeepRow *self, const TsTable *table)
{
  gtk_list_view_set_model (self->list, NULL);
  self->table = table;
  self->kept = g_renew (gboolean, self->kept, ts_table_count_columns (table));
  for (int i = 0; i < ts_table_count_columns (table); i++)
    self->kept[i] = ts_table_is_identifier (table, i);
  show_columns (self);
}

static void
keep_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsKeepRow *self = TS_KEEP_ROW (widget);

  for (int i = 0; i < ts_table_count_columns (self->table); i++)
    self->kept[i] = g_variant_get_boolean (parameter);
  show_columns (self);
}

static void
on_toggled (GtkCheckButton *check, GtkListItem *item)
{
  TsKeepRow *self = g_object_get_data (G_OBJECT (item), "row");
  gboolean *kept = &self->kept[gtk_list_item_get_position (item)];

  if (*kept != gtk_check_button_get_active (check))
    {
      *kept = !*kept;
      show_choice (self);
    }
}

static void
on_setup (TsKeepRow *self, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "max-width-chars", 30, "margin-start", 6, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);

  g_object_set_data (G_OBJECT (item), "row", self);
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), item);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (check), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  label, NULL, -1);
  gtk_list_item_set_child (item, check);
}

static void
on_bind (TsKeepRow *self, GtkListItem *item)
{
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_list_item_get_child (item));

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (check)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
  gtk_check_button_set_active (check, self->kept[gtk_list_item_get_position (item)]);

  /* So that the keyboard goes from box to box. */
  gtk_widget_set_focusable (gtk_widget_get_parent (GTK_WIDGET (check)), FALSE);
}

static void
ts_keep_row_finalize (GObject *object)
{
  g_free (TS_KEEP_ROW (object)->kept);
  G_OBJECT_CLASS (ts_keep_row_parent_class)->finalize (object);
}

static void
ts_keep_row_class_init (TsKeepRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_keep_row_finalize;
  gtk_widget_class_install_action (widget_class, "keep.all", "b", keep_all);
  ts_widget_class_set_template (widget_class, "keep-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TsKeepRow, list);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
ts_keep_row_init (TsKeepRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
