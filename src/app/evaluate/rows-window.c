#include "app/evaluate/rows-window.h"

#include "analysis/evaluate/cell-rows.h"
#include "app/evaluate/text-table.h"
#include "app/widgets/widget.h"

#include <glib/gi18n.h>

struct _TsRowsWindow
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  TsTextTable *table;
};

G_DEFINE_FINAL_TYPE (TsRowsWindow, ts_rows_window, ADW_TYPE_WINDOW)

void
ts_rows_window_present (GtkWidget *parent, TsEvaluation *evaluation, int actual, int predicted)
{
  GStrv classes = evaluation->model->encoder->classes;
  g_autofree char *title =
      g_strdup_printf (_ ("Actual “%s”, Predicted “%s”"), classes[actual], classes[predicted]);
  g_autofree char *caption = ts_cell_rows_describe (evaluation, actual, predicted);
  TsRowsWindow *self = g_object_new (TS_TYPE_ROWS_WINDOW, "title", title, "transient-for",
                                     gtk_widget_get_root (parent), NULL);

  adw_window_title_set_title (self->heading, title);
  adw_window_title_set_subtitle (self->heading, caption);
  ts_text_table_set_rows (self->table, ts_cell_rows_tabulate (evaluation, actual, predicted));
  gtk_window_present (GTK_WINDOW (self));
}

static void
ts_rows_window_class_init (TsRowsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TS_TYPE_TEXT_TABLE);
  ts_widget_class_set_template (widget_class, "rows-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, TsRowsWindow, table);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
ts_rows_window_init (TsRowsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
