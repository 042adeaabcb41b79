#include "app/data/data-page.h"

#include "app/data/column-panel.h"
#include "app/data/failure-panel.h"
#include "app/data/leave-out-button.h"
#include "app/data/reading-options.h"
#include "app/data/split-panel.h"
#include "app/explain/reasons-panel.h"
#include "app/pictures/row-views.h"
#include "app/rows/row-browser.h"
#include "app/widgets/findings-list.h"
#include "app/widgets/widget.h"
#include "base/error.h"
#include "base/text.h"
#include "dataset/column-choices.h"
#include "dataset/held-out-text.h"
#include "table/samples.h"

#include <glib/gi18n.h>

#define MOST_UNSCROLLED_WARNINGS 2

struct _TsDataPage
{
  TsPanel parent_instance;

  GtkStack *stack;
  GtkWidget *sidebar, *warnings_card, *split_fold, *split;
  GtkExpander *reading_fold;
  GtkLabel *title, *summary, *credit, *rule, *left_out;
  GtkScrolledWindow *warnings_scroller;
  GtkBox *warnings;
  TsRowBrowser *browser;
  TsColumnPanel *column;
  TsReadingOptions *reading;
  TsFailurePanel *failure;
};

G_DEFINE_FINAL_TYPE (TsDataPage, ts_data_page, TS_TYPE_PANEL)

static char *
summarise (const TsData *data)
{
  gsize n_rows = ts_table_count_rows (data->table);
  g_autofree char *rows = g_strdup_printf (ngettext ("%'zu row", "%'zu rows", n_rows), n_rows);
  g_autofree char *columns =
      g_strdup_printf (ngettext ("%d column", "%d columns", data->n_columns), data->n_columns);
  g_autofree char *task = ts_data_describe_task (data);

  return g_strjoin (" · ", rows, columns, task, NULL);
}

static char *
describe_left_out (const TsData *data)
{
  gsize n = ts_table_count_rows (data->table) - data->kept.n;
  g_autofree char *rule = NULL;

  if (data->left_out == NULL)
    return NULL;
  rule = ts_text_quote (data->options.values[TS_DATA_OPTION_LEAVE_OUT]);
  /* Translators: %s is row numbers or a condition, in quotes. */
  return g_strdup_printf (ngettext ("%'zu row is left out: %s", "%'zu rows are left out: %s", n), n,
                          rule);
}

static void
show_heading (TsDataPage *self, const TsData *data)
{
  const TsSample *sample = ts_sample_find (data->source->location);
  g_autofree char *summary = summarise (data);
  g_autofree char *about =
      sample != NULL ? ts_text_join_sentences (_ (sample->description), sample->credit) : NULL;
  g_autofree char *left_out = describe_left_out (data);

  gtk_label_set_label (self->title, data->source->title);
  gtk_label_set_label (self->summary, summary);
  ts_widget_show_text (self->credit, about);
  ts_widget_show_text (self->left_out, left_out);
}

static int
add_warnings (TsDataPage *self, const TsWarnings *warnings)
{
  guint n = ts_warnings_count (warnings);

  for (guint i = 0; i < n; i++)
    gtk_box_append (self->warnings,
                    g_object_new (GTK_TYPE_LABEL, "label", warnings->items[i].text, "xalign", 0.0F,
                                  "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  return (int) n;
}

/* Its panel may be scrolled out of sight, so any split but the usual one is named here too. */
static void
show_rule (TsDataPage *self, const TsDataset *dataset)
{
  gboolean unusual = dataset != NULL
                     && (dataset->split->rule.kind != TS_SPLIT_RANDOM
                         || dataset->outside[TS_PART_VALIDATION] != NULL
                         || dataset->outside[TS_PART_TEST] != NULL);
  g_autofree char *text = unusual ? ts_held_out_describe (dataset) : NULL;

  ts_widget_show_text (self->rule, text);
}

static void
show_warnings (TsDataPage *self)
{
  const TsData *data = ts_document_get_data (ts_panel_get_document (self));
  const TsDataset *dataset = ts_document_get_dataset (ts_panel_get_document (self));
  GtkWidget *box = GTK_WIDGET (self->warnings);
  int n = 0;

  for (GtkWidget *old; (old = gtk_widget_get_first_child (box)) != NULL;)
    gtk_box_remove (self->warnings, old);
  n += add_warnings (self, data != NULL ? data->warnings : NULL);
  n += add_warnings (self, dataset != NULL ? dataset->warnings : NULL);
  /* A scroll bar would make the card taller than one line. */
  gtk_scrolled_window_set_policy (self->warnings_scroller, GTK_POLICY_NEVER,
                                  n > MOST_UNSCROLLED_WARNINGS ? GTK_POLICY_AUTOMATIC
                                                               : GTK_POLICY_NEVER);
  gtk_widget_set_visible (self->warnings_card, n > 0);
  show_rule (self, dataset);
}

static gboolean
has_reading_options (const TsLoadFailure *failure, const TsData *data)
{
  if (failure == NULL)
    return data != NULL && data->source->kind != TS_SOURCE_SAMPLE;
  return failure->source->kind != TS_SOURCE_SAMPLE && failure->error->domain == TS_DATA_ERROR
         && failure->error->code != TS_DATA_ERROR_NOT_A_TABLE;
}

static void
show_state (TsDataPage *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsLoadFailure *failure = ts_document_get_failure (document);
  const TsData *data = ts_document_get_data (document);
  gboolean loading = ts_document_get_loading (document) != NULL;
  gboolean has_table = failure == NULL && data != NULL;
  gboolean loses_focus = !has_table && ts_widget_release_focus (self->column);

  gtk_stack_set_visible_child_name (self->stack, failure != NULL ? "failure"
                                                 : has_table     ? "table"
                                                 : loading       ? "loading"
                                                                 : "empty");
  gtk_widget_set_visible (GTK_WIDGET (self->column), has_table);
  /* A split that was refused has to stay in reach, to be put right. */
  gtk_widget_set_visible (self->split_fold,
                          data != NULL && (failure == NULL || failure->source == data->source));
  gtk_widget_set_visible (GTK_WIDGET (self->reading_fold), has_reading_options (failure, data));
  gtk_widget_set_visible (self->sidebar, gtk_widget_get_visible (self->split_fold)
                                             || has_reading_options (failure, data));
  if (failure != NULL)
    gtk_expander_set_expanded (self->reading_fold, TRUE);
  if (failure != NULL && !loading)
    ts_reading_options_show (self->reading, &failure->options, NULL, failure->error);
  else if (has_table && !loading)
    ts_reading_options_show (self->reading, &data->options, data->table, NULL);
  if (loses_focus)
    gtk_widget_child_focus (GTK_WIDGET (self->stack), GTK_DIR_TAB_FORWARD);
}

/* Someone with a workbook of several sheets needs the choice of one before anything else. */
static void
place_reading_options (TsDataPage *self, const TsData *data)
{
  GtkWidget *fold = GTK_WIDGET (self->reading_fold);
  GtkWidget *box = gtk_widget_get_parent (fold);
  const TsDeclarations *file = ts_table_get_declarations (data->table);

  if (file->tables != NULL)
    gtk_box_reorder_child_after (GTK_BOX (box), fold, NULL);
  else if (gtk_widget_get_last_child (box) != fold)
    gtk_box_reorder_child_after (GTK_BOX (box), fold, gtk_widget_get_last_child (box));
}

static void
show_data (TsDataPage *self)
{
  TsData *data = ts_document_get_data (ts_panel_get_document (self));
  const TsTableView *old = ts_table_grid_get_view (ts_row_browser_get_grid (self->browser));
  g_autoptr (TsRowList) list = data != NULL ? ts_row_list_new_for_data (data) : NULL;

  ts_row_browser_set_list (self->browser, list,
                           old != NULL && data != NULL && old->data->source == data->source);
  if (data != NULL)
    {
      show_heading (self, data);
      place_reading_options (self, data);
    }
  show_warnings (self);
  show_state (self);
}

static gboolean
renames_columns (const TsDataOptions *a, const TsDataOptions *b)
{
  static const TsDataOption options[] = { TS_DATA_OPTION_ENCODING, TS_DATA_OPTION_SEPARATOR,
                                          TS_DATA_OPTION_HEADER, TS_DATA_OPTION_SKIP };

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    if (g_strcmp0 (a->values[options[i]], b->values[options[i]]) != 0)
      return TRUE;
  return FALSE;
}

static void
on_reading_changed (TsDataPage *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsLoadFailure *failure = ts_document_get_failure (document);
  const TsData *data = ts_document_get_data (document);
  g_auto (TsDataOptions) options = { 0 };

  if (failure == NULL && data == NULL)
    return;
  ts_data_options_copy (&options, failure != NULL ? &failure->options : &data->options);
  ts_reading_options_apply (self->reading, &options);
  if (failure != NULL)
    {
      ts_failure_panel_retry (self->failure, &options);
      return;
    }
  if (renames_columns (&options, &data->options))
    ts_column_forget_choices (&options);
  ts_document_set_data_options (document, &options);
  show_state (self);
}

static void
ts_data_page_attach (TsPanel *panel, TsDocument *document)
{
  TsDataPage *self = TS_DATA_PAGE (panel);

  g_object_set (self->column, "document", document, NULL);
  g_object_set (self->failure, "document", document, NULL);
  g_object_set (self->split, "document", document, NULL);
  ts_reasons_add_to_browser (self->browser, document, FALSE);
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (self->warnings_card)),
                              ts_findings_list_new (document, TRUE),
                              gtk_widget_get_prev_sibling (self->warnings_card));
}

static void
ts_data_page_class_init (TsDataPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TS_PANEL_CLASS (klass)->attach = ts_data_page_attach;
  ts_panel_class_follow (klass, "notify::data", G_CALLBACK (show_data));
  ts_panel_class_follow (klass, "notify::dataset", G_CALLBACK (show_warnings));
  ts_panel_class_follow (klass, "notify::failure", G_CALLBACK (show_state));
  ts_panel_class_follow (klass, "notify::loading", G_CALLBACK (show_state));

  g_type_ensure (TS_TYPE_COLUMN_PANEL);
  g_type_ensure (TS_TYPE_FAILURE_PANEL);
  g_type_ensure (TS_TYPE_READING_OPTIONS);
  g_type_ensure (TS_TYPE_ROW_VIEWS);
  g_type_ensure (TS_TYPE_SPLIT_PANEL);
  g_type_ensure (TS_TYPE_ROW_BROWSER);
  ts_widget_class_set_template (widget_class, "data-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, stack);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, sidebar);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, split_fold);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, split);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, warnings_card);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, reading_fold);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, title);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, summary);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, credit);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, rule);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, left_out);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, warnings);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, warnings_scroller);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, browser);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, column);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, reading);
  gtk_widget_class_bind_template_child (widget_class, TsDataPage, failure);
  gtk_widget_class_bind_template_callback (widget_class, on_reading_changed);
}

static void
ts_data_page_init (TsDataPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  ts_column_panel_set_grid (self->column, ts_row_browser_get_grid (self->browser));
  ts_leave_out_button_add (self->browser);
}
