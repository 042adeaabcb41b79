#include "app/rows/row-browser.h"

#include "app/widgets/widget.h"
#include "base/worker.h"

#include <glib/gi18n.h>

typedef struct
{
  TsRowList *list;
  TsRowQuery query;
} Request;

struct _TsRowBrowser
{
  GtkBox parent_instance;

  GtkEditable *search, *limit;
  GtkWidget *limit_box;
  GtkLabel *count;
  GtkSpinner *spinner;
  GtkBox *bar, *body;
  TsTableGrid *grid;

  TsWorker *worker;
  TsRowList *list; /* the newest, which the grid may not show yet */
  TsSort sort;
  int sort_column;
  int ranking_column;
  TsRowQuery shown;
};

G_DEFINE_FINAL_TYPE (TsRowBrowser, ts_row_browser, GTK_TYPE_BOX)

static void
show_count (TsRowBrowser *self, const GError *error)
{
  const TsTableView *view = ts_table_grid_get_view (self->grid);
  gsize all = view != NULL ? view->list->rows.n : 0;
  gsize n = view != NULL ? ts_table_view_count_lines (view) : 0;
  g_autofree char *text =
      n < all ? g_strdup_printf (ngettext ("%'zu of %'zu row", "%'zu of %'zu rows", all), n, all)
              : NULL;

  gtk_label_set_text (self->count, error != NULL ? error->message : text != NULL ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->count), error != NULL ? error->message : NULL);
  ts_widget_set_css_class (self->search, "error", error != NULL);
}

/* A condition that cannot be read finds nothing. */
static void
show (TsRowBrowser *self, const Request *request, GArray *entries, gboolean stays,
      const GError *error)
{
  const TsRowQuery *query = &request->query;
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (g_strcmp0 (query->search, self->shown.search) != 0 || query->sort != self->shown.sort
      || query->column != self->shown.column)
    gtk_adjustment_set_value (
        ts_scrolled_plot_get_adjustment (self->grid, GTK_ORIENTATION_VERTICAL), 0);
  g_free (self->shown.search);
  self->shown = *query;
  self->shown.search = g_strdup (query->search);
  ts_table_grid_show (self->grid, request->list, error != NULL ? none : entries, query, stays);
  gtk_spinner_set_spinning (self->spinner, ts_worker_get_job (self->worker) != NULL);
  show_count (self, error);
  g_signal_emit_by_name (self, "changed");
}

static gpointer
compute (gpointer data, TsJob *job, GError **error)
{
  Request *request = data;

  return ts_row_query_run (&request->query, request->list, job, error);
}

static void
deliver (gpointer owner, gpointer request, gpointer result, const GError *error)
{
  g_autoptr (GArray) entries = result;

  show (owner, request, entries, TRUE, error);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ts_row_list_unref (request->list);
  g_free (request->query.search);
  g_free (request);
}

static const TsWorkerClass worker_class = { compute, deliver, free_request,
                                            (GDestroyNotify) g_array_unref };

static void
submit (TsRowBrowser *self)
{
  const char *search = gtk_editable_get_text (self->search);
  const char *limit = gtk_editable_get_text (self->limit);
  Request request = { self->list, { NULL, self->sort, self->sort_column } };
  guint64 n = 0;

  ts_widget_set_css_class (
      self->limit, "error",
      *limit != '\0' && !g_ascii_string_to_unsigned (limit, 10, 1, G_MAXUINT32, &n, NULL));
  request.query.limit = n;
  if (self->list == NULL || (*search == '\0' && self->sort == TS_SORT_NONE && n == 0))
    {
      ts_worker_cancel (self->worker);
      show (self, &request, NULL, TRUE, NULL);
      return;
    }
  ts_row_list_ref (self->list);
  request.query.search = *search != '\0' ? g_strdup (search) : NULL;
  ts_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
  gtk_spinner_start (self->spinner);
}

static void
on_query_changed (TsRowBrowser *self)
{
  if (self->worker == NULL)
    return;
  ts_worker_cancel (self->worker);
  submit (self);
}

void
ts_row_browser_set_list (TsRowBrowser *self, TsRowList *list, gboolean stays)
{
  if (stays && list != NULL && self->list != NULL && list->n_columns == self->list->n_columns)
    {
      ts_set_counted (&self->list, list, ts_row_list);
      submit (self);
      return;
    }
  g_clear_pointer (&self->list, ts_row_list_unref);
  self->sort = TS_SORT_NONE;
  gtk_editable_set_text (self->search, "");
  gtk_editable_set_text (self->limit, "");
  ts_worker_cancel (self->worker);
  ts_set_counted (&self->list, list, ts_row_list);
  show (self, &(Request){ list }, NULL, FALSE, NULL);
}

void
ts_row_browser_find (TsRowBrowser *self, const char *text)
{
  gtk_editable_set_text (self->search, text);
}

void
ts_row_browser_sort (TsRowBrowser *self, int column, TsSort sort)
{
  self->sort = sort;
  self->sort_column = column;
  on_query_changed (self);
}

static void
on_limit_changed (TsRowBrowser *self)
{
  if (self->sort == TS_SORT_NONE && self->ranking_column >= 0
      && *gtk_editable_get_text (self->limit) != '\0')
    ts_row_browser_sort (self, self->ranking_column, TS_SORT_DESCENDING);
  else
    on_query_changed (self);
}

void
ts_row_browser_offer_limit (TsRowBrowser *self, int column)
{
  self->ranking_column = column;
  gtk_widget_set_visible (self->limit_box, TRUE);
}

const TsRowQuery *
ts_row_browser_get_query (TsRowBrowser *self)
{
  return &self->shown;
}

TsTableGrid *
ts_row_browser_get_grid (TsRowBrowser *self)
{
  return self->grid;
}

TsTable *
ts_row_browser_get_picked (TsRowBrowser *self, gsize *row)
{
  const TsTableView *view = ts_table_grid_get_view (self->grid);

  if (view == NULL || !view->has_pick)
    return NULL;
  *row = ts_table_view_get_row (view, view->line);
  return view->list->table;
}

void
ts_row_browser_add_tool (TsRowBrowser *self, GtkWidget *widget)
{
  gtk_box_append (self->bar, widget);
}

void
ts_row_browser_add_side (TsRowBrowser *self, GtkWidget *widget)
{
  gtk_box_append (self->body, widget);
}

static void
on_picked (TsRowBrowser *self)
{
  g_signal_emit_by_name (self, "row-picked");
}

/* The entry takes Escape even when it is empty, and a dialog would then never close by that key. */
static void
on_search_stopped (TsRowBrowser *self)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));

  if (*gtk_editable_get_text (self->search) != '\0')
    ts_row_browser_find (self, "");
  else if (gtk_window_get_transient_for (window) != NULL)
    gtk_window_close (window);
}

static void
ts_row_browser_dispose (GObject *object)
{
  TsRowBrowser *self = TS_ROW_BROWSER (object);

  g_clear_pointer (&self->worker, ts_worker_free);
  g_clear_pointer (&self->list, ts_row_list_unref);
  g_clear_pointer (&self->shown.search, g_free);
  G_OBJECT_CLASS (ts_row_browser_parent_class)->dispose (object);
}

static void
ts_row_browser_class_init (TsRowBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ts_row_browser_dispose;
  ts_signal_new ("row-picked", klass, 0);
  ts_signal_new ("changed", klass, 0);

  g_type_ensure (TS_TYPE_TABLE_GRID);
  ts_widget_class_set_template (widget_class, "row-browser.ui");
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, search);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, limit);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, limit_box);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, count);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, spinner);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, bar);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, body);
  gtk_widget_class_bind_template_child (widget_class, TsRowBrowser, grid);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_limit_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
ts_row_browser_init (TsRowBrowser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = ts_worker_new (&worker_class, self);
  g_signal_connect_swapped (self->grid, "sort", G_CALLBACK (ts_row_browser_sort), self);
}
