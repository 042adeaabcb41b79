#include "app/runs/runs-table.h"

#include "app/runs/standings.h"
#include "app/widgets/plot-view.h"
#include "base/display.h"
#include "run/scores.h"

#include <glib/gi18n.h>
#include <math.h>

#define HIDDEN_KEY "ts-hidden"
#define COLUMN_KEY "ts-column"
#define ITEM_KEY "ts-item"
#define SWATCH_SIZE 14

typedef enum
{
  COLUMN_NUMBER,
  COLUMN_NAME,
  COLUMN_REMARK,
  COLUMN_SIZE,
  COLUMN_EPOCHS,
  COLUMN_SECONDS,
  COLUMN_VALIDATION,
  COLUMN_TEST,
  COLUMN_CURVE,
  N_COLUMNS,
} Column;

struct _TsRunsTable
{
  TsPanel parent_instance;

  GtkColumnView *view;
  GtkLabel *note;

  GHashTable *cells; /* the set of widgets that show a run */
  TsStandings standings;
  AdwToast *toast; /* weak */
  guint n_edits;   /* when the toast appeared */
  gboolean filling;
};

G_DEFINE_FINAL_TYPE (TsRunsTable, ts_runs_table, TS_TYPE_PANEL)

gboolean
ts_runs_table_is_hidden (TsRunRecord *run)
{
  return g_object_get_data (G_OBJECT (run), HIDDEN_KEY) != NULL;
}

static TsRunRecord *
get_run (gpointer cell)
{
  return gtk_list_item_get_item (g_object_get_data (cell, ITEM_KEY));
}

static TsPart
get_part (Column column)
{
  return column == COLUMN_TEST ? TS_PART_TEST : TS_PART_VALIDATION;
}

static double
get_value (const TsRunRecord *run, Column column)
{
  switch (column)
    {
    case COLUMN_NUMBER:
      return run->number;
    case COLUMN_SIZE:
      return (double) run->snapshot->model->network.n_parameters;
    case COLUMN_EPOCHS:
      return (double) run->snapshot->epoch;
    case COLUMN_SECONDS:
      return ts_history_find (run->snapshot->history, G_MAXINT64)->seconds;
    default:
      return ts_scores_get_headline (ts_standings_get_score (run, get_part (column)));
    }
}

static int
compare (gconstpointer a, gconstpointer b, gpointer data)
{
  Column column = GPOINTER_TO_INT (data);
  double first = fmax (get_value (a, column), -INFINITY);
  double second = fmax (get_value (b, column), -INFINITY);
  int order = g_utf8_collate (((const TsRunRecord *) a)->name, ((const TsRunRecord *) b)->name);

  return column == COLUMN_NAME ? CLAMP (order, -1, 1) : (first > second) - (first < second);
}

static char *
format_remark (TsRunsTable *self, TsRunRecord *run)
{
  gboolean shown = run == ts_document_get_run (ts_panel_get_document (self));
  const char *remarks[5] = { NULL };
  int n = 0;

  if (run == self->standings.best)
    remarks[n++] = _ ("★ Best");
  if (shown)
    remarks[n++] = run->snapshot->running ? _ ("Learning…") : _ ("In use");
  if (shown && run->snapshot->dataset == NULL)
    remarks[n++] = _ ("Data missing");
  if (run->snapshot->stop == TS_STOP_DIVERGED)
    remarks[n++] = _ ("Diverged");
  return g_strjoinv (" · ", (char **) remarks);
}

static char *
format_cell (TsRunsTable *self, TsRunRecord *run, Column column)
{
  double value = get_value (run, column);
  g_autofree char *score = NULL;

  if (column == COLUMN_REMARK)
    return format_remark (self, run);
  if (column == COLUMN_SECONDS)
    return isnan (value) ? g_strdup (_ ("not timed"))
                         : ts_display_fixed (value, value < 10 ? 3 : 0);
  if (column != COLUMN_VALIDATION && column != COLUMN_TEST)
    return ts_display_fixed (value, 0);
  if (run->snapshot->scores == NULL && !run->snapshot->running)
    return g_strdup (_ ("not scored"));

  score = ts_scores_format (ts_standings_get_score (run, get_part (column)));
  return g_strconcat (
      ts_standings_is_foreign (&self->standings, run, get_part (column)) ? "† " : "", score, NULL);
}

static void
fill_cell (TsRunsTable *self, GtkWidget *cell)
{
  Column column = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (cell), COLUMN_KEY));
  TsRunRecord *run = get_run (cell);
  g_autofree char *text =
      GTK_IS_LABEL (cell) || column == COLUMN_NUMBER ? format_cell (self, run, column) : NULL;

  if (column == COLUMN_NAME && gtk_widget_get_parent (gtk_widget_get_parent (cell)) != NULL)
    ts_widget_set_spoken_name (gtk_widget_get_parent (gtk_widget_get_parent (cell)), run->name);

  self->filling = TRUE;
  if (column == COLUMN_NUMBER)
    {
      gtk_check_button_set_label (GTK_CHECK_BUTTON (cell), text);
      gtk_check_button_set_active (GTK_CHECK_BUTTON (cell),
                                   run == ts_document_get_run (ts_panel_get_document (self)));
    }
  else if (column == COLUMN_CURVE)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (cell), !ts_runs_table_is_hidden (run));
  else if (column != COLUMN_NAME)
    gtk_label_set_text (GTK_LABEL (cell), text);
  else if (!gtk_editable_label_get_editing (GTK_EDITABLE_LABEL (cell))
           && !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (cell)), run->name))
    gtk_editable_set_text (GTK_EDITABLE (cell), run->name);
  self->filling = FALSE;
}

static GPtrArray *
list_runs (TsRunsTable *self, gboolean only_selected)
{
  GtkSelectionModel *model = gtk_column_view_get_model (self->view);
  GPtrArray *runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (model)); i++)
    if (!only_selected || gtk_selection_model_is_selected (model, i))
      g_ptr_array_add (runs, g_list_model_get_item (G_LIST_MODEL (model), i));
  return runs;
}

GPtrArray *
ts_runs_table_list_selected (TsRunsTable *self)
{
  return list_runs (self, TRUE);
}

void
ts_runs_table_refresh (TsRunsTable *self)
{
  g_autoptr (GPtrArray) runs = list_runs (self, FALSE);
  g_autoptr (GPtrArray) selected = list_runs (self, TRUE);
  g_autoptr (GList) cells = NULL;
  gboolean foreign = FALSE;

  self->standings = ts_standings_get (ts_panel_get_document (self));
  gtk_sorter_changed (gtk_column_view_get_sorter (self->view), GTK_SORTER_CHANGE_DIFFERENT);
  cells = g_hash_table_get_keys (self->cells);
  for (GList *cell = cells; cell != NULL; cell = cell->next)
    fill_cell (self, cell->data);

  for (guint i = 0; i < runs->len; i++)
    for (TsPart part = TS_PART_VALIDATION; part <= TS_PART_TEST; part++)
      foreign |= ts_standings_is_foreign (&self->standings, runs->pdata[i], part);
  gtk_widget_set_visible (GTK_WIDGET (self->note), foreign);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "runs.delete", selected->len > 0);
  gtk_widget_action_set_enabled (
      GTK_WIDGET (self), "runs.delete-others",
      runs->len > 1
          && g_ptr_array_find (runs, ts_document_get_run (ts_panel_get_document (self)), NULL));
}

static void
announce (TsRunsTable *self)
{
  g_signal_emit_by_name (self, "changed");
}

/* Its button undoes the last edit, so it goes as soon as that may be another. */
static void
dismiss_toast (TsRunsTable *self)
{
  AdwToast *toast = self->toast;

  g_clear_weak_pointer (&self->toast);
  if (toast != NULL)
    adw_toast_dismiss (toast);
}

/* The toast's button undoes the latest edit, so it goes once that is no longer the deletion. */
static void
dismiss_stale_toast (TsRunsTable *self)
{
  if (self->n_edits != ts_document_count_edits (ts_panel_get_document (self)))
    dismiss_toast (self);
}

static void
delete_runs (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TsRunsTable *self = TS_RUNS_TABLE (widget);
  gboolean others = g_str_equal (action, "runs.delete-others");
  g_autoptr (GPtrArray) runs = list_runs (self, !others);
  g_autofree char *text = NULL;

  if (others)
    g_ptr_array_remove (runs, ts_document_get_run (ts_panel_get_document (self)));
  if (runs->len == 0)
    return;

  ts_document_delete_runs (ts_panel_get_document (self), (TsRunRecord **) runs->pdata, runs->len);
  text = g_strdup_printf (ngettext ("Deleted %u run", "Deleted %u runs", runs->len), runs->len);
  self->n_edits = ts_document_count_edits (ts_panel_get_document (self));
  g_set_weak_pointer (&self->toast, adw_toast_new (text));
  adw_toast_set_button_label (self->toast, _ ("_Undo"));
  adw_toast_set_action_name (self->toast, "win.undo");
  adw_toast_set_priority (self->toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (
      ADW_TOAST_OVERLAY (gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY)), self->toast);
}

static void
on_activate (TsRunsTable *self, guint position)
{
  g_autoptr (TsRunRecord) run =
      g_list_model_get_item (G_LIST_MODEL (gtk_column_view_get_model (self->view)), position);

  ts_document_show_run (ts_panel_get_document (self), run);
}

static void
on_cell_changed (GObject *cell, GParamSpec *pspec, TsRunsTable *self)
{
  Column column = GPOINTER_TO_INT (g_object_get_data (cell, COLUMN_KEY));

  if (self->filling || !g_hash_table_contains (self->cells, cell))
    return;

  if (column == COLUMN_NUMBER)
    ts_document_show_run (ts_panel_get_document (self), get_run (cell));
  else if (column == COLUMN_CURVE)
    g_object_set_data (G_OBJECT (get_run (cell)), HIDDEN_KEY,
                       GINT_TO_POINTER (!gtk_check_button_get_active (GTK_CHECK_BUTTON (cell))));
  else if (!gtk_editable_label_get_editing (GTK_EDITABLE_LABEL (cell)))
    ts_document_rename_run (ts_panel_get_document (self), get_run (cell),
                            gtk_editable_get_text (GTK_EDITABLE (cell)));
  announce (self);
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer cell)
{
  TsPalette palette = ts_plot_view_choose_palette ();

  cairo_arc (cr, width / 2.0, height / 2.0, width / 2.0 - 1, 0, 2 * G_PI);
  ts_color_fill (cr, ts_palette_run (&palette, get_run (cell)->color), 1);
}

static gboolean
finish_if_left (gpointer cell)
{
  if ((gtk_widget_get_state_flags (cell) & GTK_STATE_FLAG_FOCUS_WITHIN) == 0)
    gtk_editable_label_stop_editing (cell, TRUE);
  return G_SOURCE_REMOVE;
}

static void
on_name_left (GtkEditableLabel *cell)
{
  if (gtk_editable_label_get_editing (cell))
    g_idle_add_full (G_PRIORITY_DEFAULT, finish_if_left, g_object_ref (cell), g_object_unref);
}

/* The row would take the click for itself. */
static void
on_name_pressed (GtkGesture *gesture, int n_presses, double x, double y, GtkEditableLabel *cell)
{
  if (gtk_editable_label_get_editing (cell))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_editable_label_start_editing (cell);
}

/* In GTK 4.8, the label's own handler starts a timer that can outlive the label. */
static void
replace_focus_handler (GtkWidget *cell)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (cell);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (!GTK_IS_EVENT_CONTROLLER_FOCUS (controller))
        continue;
      g_signal_handlers_disconnect_by_data (controller, cell);
      g_signal_connect_swapped (controller, "leave", G_CALLBACK (on_name_left), cell);
    }
}

static GtkWidget *
create_cell (TsRunsTable *self, Column column)
{
  GtkWidget *cell;

  if (column != COLUMN_NUMBER && column != COLUMN_NAME && column != COLUMN_CURVE)
    return g_object_new (
        GTK_TYPE_LABEL, "xalign", column == COLUMN_REMARK ? 0.0 : 1.0, "css-classes",
        (const char *[]){ column == COLUMN_REMARK ? "accent" : "numeric", NULL }, NULL);

  cell = column == COLUMN_NAME ? gtk_editable_label_new ("") : gtk_check_button_new ();
  if (column == COLUMN_NAME)
    {
      GtkWidget *label = gtk_widget_get_first_child (gtk_widget_get_last_child (cell));
      GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

      gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
      g_signal_connect (click, "pressed", G_CALLBACK (on_name_pressed), cell);
      gtk_widget_add_controller (cell, click);
      replace_focus_handler (cell);
      gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
      g_object_set (cell, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
      ts_widget_set_spoken_name (cell, _ ("Name"));
    }
  else if (column == COLUMN_CURVE)
    {
      GtkWidget *swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE,
                                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch, cell, NULL);
      gtk_check_button_set_child (GTK_CHECK_BUTTON (cell), swatch);
      ts_widget_set_spoken_name (cell, _ ("Show This Run’s Curves"));
    }
  else
    {
      /* Only a button in a group looks like a radio button. */
      GtkWidget *partner = g_object_ref_sink (gtk_check_button_new ());

      gtk_check_button_set_group (GTK_CHECK_BUTTON (cell), GTK_CHECK_BUTTON (partner));
      g_object_set_data_full (G_OBJECT (cell), "ts-partner", partner, g_object_unref);
      gtk_widget_set_tooltip_text (cell, _ ("Use This Run on Every Page"));
    }
  g_signal_connect_object (cell, column == COLUMN_NAME ? "notify::editing" : "notify::active",
                           G_CALLBACK (on_cell_changed), self, 0);
  return cell;
}

static void
on_setup (GObject *factory, GtkListItem *item, TsRunsTable *self)
{
  gpointer column = g_object_get_data (factory, COLUMN_KEY);
  GtkWidget *cell = create_cell (self, GPOINTER_TO_INT (column));

  g_object_set_data (G_OBJECT (cell), COLUMN_KEY, column);
  g_object_set_data (G_OBJECT (cell), ITEM_KEY, item);
  gtk_list_item_set_child (item, cell);
}

static void
on_bind (GObject *factory, GtkListItem *item, TsRunsTable *self)
{
  GtkWidget *cell = gtk_list_item_get_child (item);

  /* The standings may name a run that has gone since the last refresh. */
  if (GTK_IS_LABEL (cell))
    self->standings = ts_standings_get (ts_panel_get_document (self));
  g_hash_table_add (self->cells, cell);
  fill_cell (self, cell);
  if (GTK_IS_CHECK_BUTTON (cell))
    gtk_widget_queue_draw (gtk_widget_get_last_child (cell));
}

static void
on_unbind (GObject *factory, GtkListItem *item, TsRunsTable *self)
{
  GtkWidget *cell = gtk_list_item_get_child (item);

  g_hash_table_remove (self->cells, cell);
  if (GTK_IS_EDITABLE_LABEL (cell))
    gtk_editable_label_stop_editing (GTK_EDITABLE_LABEL (cell), FALSE);
}

static void
add_column (TsRunsTable *self, Column index, const char *title)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);
  g_autoptr (GtkCustomSorter) sorter =
      gtk_custom_sorter_new (compare, GINT_TO_POINTER (index), NULL);

  g_object_set_data (G_OBJECT (factory), COLUMN_KEY, GINT_TO_POINTER (index));
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), self);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), self);
  if (index != COLUMN_REMARK && index != COLUMN_CURVE)
    gtk_column_view_column_set_sorter (column, GTK_SORTER (sorter));
  gtk_column_view_column_set_expand (column, index == COLUMN_NAME);
  gtk_column_view_append_column (self->view, column);
}

static void
ts_runs_table_attach (TsPanel *panel, TsDocument *document)
{
  TsRunsTable *self = TS_RUNS_TABLE (panel);
  const char *titles[N_COLUMNS] = {
    _ ("Run"),
    _ ("Name"),
    "",
    _ ("Weights"),
    C_ ("count", "Epochs"),
    _ ("Seconds"),
    ts_part_get_label (TS_PART_VALIDATION),
    ts_part_get_label (TS_PART_TEST),
    _ ("Curves"),
  };
  GListModel *runs = ts_document_get_runs (document);
  g_autoptr (GtkMultiSelection) selection =
      gtk_multi_selection_new (G_LIST_MODEL (gtk_sort_list_model_new (
          g_object_ref (runs), g_object_ref (gtk_column_view_get_sorter (self->view)))));

  for (Column column = 0; column < N_COLUMNS; column++)
    add_column (self, column, titles[column]);
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  g_signal_connect_object (selection, "selection-changed", G_CALLBACK (announce), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (dismiss_stale_toast), self,
                           G_CONNECT_SWAPPED);
}

/* Arriving on the page must not land on a button that deletes. */
static gboolean
ts_runs_table_focus (GtkWidget *widget, GtkDirectionType direction)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));
  gboolean arrives = focus == NULL || !gtk_widget_get_mapped (focus);

  return (arrives && gtk_widget_child_focus (GTK_WIDGET (TS_RUNS_TABLE (widget)->view), direction))
         || GTK_WIDGET_CLASS (ts_runs_table_parent_class)->focus (widget, direction);
}

static void
ts_runs_table_finalize (GObject *object)
{
  g_hash_table_unref (TS_RUNS_TABLE (object)->cells);
  g_clear_weak_pointer (&TS_RUNS_TABLE (object)->toast);
  G_OBJECT_CLASS (ts_runs_table_parent_class)->finalize (object);
}

static void
ts_runs_table_class_init (TsRunsTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_runs_table_finalize;
  TS_PANEL_CLASS (klass)->attach = ts_runs_table_attach;
  widget_class->focus = ts_runs_table_focus;
  ts_signal_new ("changed", klass, 0);
  gtk_widget_class_install_action (widget_class, "runs.delete", NULL, delete_runs);
  gtk_widget_class_install_action (widget_class, "runs.delete-others", NULL, delete_runs);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "runs.delete", NULL);

  ts_widget_class_set_template (widget_class, "runs-table.ui");
  gtk_widget_class_bind_template_child (widget_class, TsRunsTable, view);
  gtk_widget_class_bind_template_child (widget_class, TsRunsTable, note);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
ts_runs_table_init (TsRunsTable *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));

  /* GTK 4.8 names neither the header nor the list, and both take the focus. */
  for (GtkWidget *part = gtk_widget_get_first_child (GTK_WIDGET (self->view)); part != NULL;
       part = gtk_widget_get_next_sibling (part))
    ts_widget_set_spoken_name (part, _ ("Runs"));
}
