#include "app/sidebar/target-row.h"

#include "app/sidebar/drop-down.h"
#include "app/sidebar/row.h"

#include <glib/gi18n.h>

struct _TsTargetRow
{
  TsPanel parent_instance;

  TsSidebarRow *row;
  GtkDropDown *drop_down;
  guint current; /* the position of the target; several targets share one, after the columns */
  gboolean updating;

  /* A guess is confirmed here and not by an option, which would begin a new run. */
  GtkWidget *guess;
  TsSource *confirmed_source;
  int confirmed_target;
};

G_DEFINE_FINAL_TYPE (TsTargetRow, ts_target_row, TS_TYPE_PANEL)

static GStrv
list_names (const TsData *data, const TsModel *model, guint *current)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autofree char *several = NULL;

  /* A model knows its target even when its data is gone. */
  if (data == NULL && model != NULL)
    {
      g_strv_builder_add (names, ts_column_get_title (&model->encoder->targets[0]));
      *current = 0;
    }
  for (int i = 0; data != NULL && i < data->n_columns; i++)
    {
      g_strv_builder_add (names, ts_column_get_title (&data->columns[i]));
      if (data->columns[i].role == TS_ROLE_TARGET)
        *current = data->n_targets > 1 ? data->n_columns : i;
    }
  if (data != NULL && data->n_targets > 1)
    {
      several =
          g_strdup_printf (ngettext ("%d column", "%d columns", data->n_targets), data->n_targets);
      g_strv_builder_add (names, several);
    }
  return g_strv_builder_end (names);
}

static void
select_current (TsTargetRow *self)
{
  if (ts_document_get_loading (ts_panel_get_document (self)) != NULL)
    return;

  self->updating = TRUE;
  gtk_drop_down_set_selected (self->drop_down, self->current);
  self->updating = FALSE;
}

static gboolean
lists_exactly (GListModel *model, GStrv names)
{
  guint n = g_list_model_get_n_items (model);

  for (guint i = 0; i < n; i++)
    if (g_strcmp0 (gtk_string_list_get_string (GTK_STRING_LIST (model), i), names[i]) != 0)
      return FALSE;
  return names[n] == NULL;
}

static gboolean
is_unconfirmed (TsTargetRow *self, const TsData *data)
{
  return data != NULL && data->columns[data->targets[0]].is_guess
         && (data->source != self->confirmed_source || data->targets[0] != self->confirmed_target);
}

static void
update (TsTargetRow *self)
{
  TsData *data = ts_document_get_data (ts_panel_get_document (self));
  g_auto (GStrv) names =
      list_names (data, ts_document_get_model (ts_panel_get_document (self)), &self->current);

  self->updating = TRUE;
  if (!lists_exactly (gtk_drop_down_get_model (self->drop_down), names))
    ts_drop_down_set_names (self->drop_down, (const char *const *) names);
  gtk_drop_down_set_selected (self->drop_down, self->current);
  self->updating = FALSE;
  gtk_widget_set_visible (self->guess, is_unconfirmed (self, data));
  if (data != NULL)
    gtk_widget_set_tooltip_text (self->guess, data->columns[data->targets[0]].role_reason);
  ts_sidebar_row_set_given (self->row,
                            data != NULL && data->options.values[TS_DATA_OPTION_TARGET] != NULL);
}

/* The model changes many times a second in training, when the data has all there is to show. */
static void
update_without_data (TsTargetRow *self)
{
  if (ts_document_get_data (ts_panel_get_document (self)) == NULL)
    update (self);
}

static void
set_target (TsTargetRow *self, const char *columns)
{
  g_auto (TsDataOptions) options = { 0 };

  ts_data_options_copy (&options, &ts_document_get_data (ts_panel_get_document (self))->options);
  ts_data_options_set (&options, TS_DATA_OPTION_TARGET, columns, NULL);
  ts_data_options_set (&options, TS_DATA_OPTION_TASK, NULL, NULL);
  ts_document_set_data_options (ts_panel_get_document (self), &options);
}

static void
on_selected (TsTargetRow *self)
{
  guint position = gtk_drop_down_get_selected (self->drop_down);
  TsData *data = ts_document_get_data (ts_panel_get_document (self));
  g_autofree char *columns = NULL;

  if (self->updating || position == self->current || data == NULL
      || position >= (guint) data->n_columns)
    return;

  columns = ts_table_name_columns (data->table, &(int){ (int) position }, 1);
  set_target (self, columns);
}

static void
on_reset (TsTargetRow *self)
{
  set_target (self, NULL);
}

static void
on_confirmed (TsTargetRow *self)
{
  const TsData *data = ts_document_get_data (ts_panel_get_document (self));

  ts_set_counted (&self->confirmed_source, data->source, ts_source);
  self->confirmed_target = data->targets[0];
  gtk_widget_grab_focus (GTK_WIDGET (self->drop_down));
  gtk_widget_hide (self->guess);
}

static GtkWidget *
create_guess (TsTargetRow *self)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", _ ("This target is a guess."), "xalign",
                                   0.0F, "hexpand", TRUE, "wrap", TRUE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Confirm"), "name",
                                    "confirm-target", "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (label, "warning");
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                  label, NULL, -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_confirmed), self);
  gtk_box_append (GTK_BOX (box), label);
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

static void
ts_target_row_finalize (GObject *object)
{
  g_clear_pointer (&TS_TARGET_ROW (object)->confirmed_source, ts_source_unref);
  G_OBJECT_CLASS (ts_target_row_parent_class)->finalize (object);
}

static void
ts_target_row_class_init (TsTargetRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ts_target_row_finalize;
  ts_panel_class_follow (klass, "notify::data", G_CALLBACK (update));
  ts_panel_class_follow (klass, "notify::model", G_CALLBACK (update_without_data));
  ts_panel_class_follow (klass, "notify::loading", G_CALLBACK (select_current));
}

static void
ts_target_row_init (TsTargetRow *self)
{
  self->drop_down = ts_drop_down_new ();
  self->row = ts_sidebar_row_new (_ ("Target"), _ ("The column to predict from the others"),
                                  GTK_WIDGET (self->drop_down));
  gtk_widget_set_name (GTK_WIDGET (self->drop_down), "target");
  g_signal_connect_swapped (self->drop_down, "notify::selected", G_CALLBACK (on_selected), self);
  g_signal_connect_swapped (self->row, "reset", G_CALLBACK (on_reset), self);
  self->guess = create_guess (self);
  gtk_box_append (GTK_BOX (self->row), self->guess);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->row));
}
