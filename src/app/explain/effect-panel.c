#include "app/explain/effect-panel.h"

#include "app/sidebar/drop-down.h"
#include "plot/explain/effect.h"

#include <glib/gi18n.h>

#define COLUMNS_WIDTH 160

struct _TsEffectPanel
{
  TsExplainPanel parent_instance;

  GtkDropDown *columns;
  gulong columns_handler;
  TsEncoder *encoder; /* whose inputs are listed */
  char *column;       /* by name, so that the choice outlasts a new run */
  gboolean is_users;
};

G_DEFINE_FINAL_TYPE (TsEffectPanel, ts_effect_panel, TS_TYPE_EXPLAIN_PANEL)

static const char *
ask (TsExplainPanel *panel, TsQuestion *question)
{
  TsEffectPanel *self = TS_EFFECT_PANEL (panel);
  TsEncoder *encoder = question->model->encoder;
  g_autofree const char **names = g_new0 (const char *, encoder->n_inputs + 1);

  for (int i = 0; i < encoder->n_inputs; i++)
    {
      names[i] = ts_column_get_title (&encoder->inputs[i]);
      if (g_strcmp0 (encoder->inputs[i].name, self->column) == 0)
        question->input = i;
    }
  self->is_users =
      self->is_users && g_strcmp0 (encoder->inputs[question->input].name, self->column) == 0;

  g_signal_handler_block (self->columns, self->columns_handler);
  if (encoder != self->encoder)
    ts_drop_down_set_names (self->columns, names);
  gtk_drop_down_set_selected (self->columns, question->input);
  g_signal_handler_unblock (self->columns, self->columns_handler);
  ts_set_counted (&self->encoder, encoder, ts_encoder);
  question->caption = g_strdup (_ ("What one column does"));
  return NULL;
}

static gpointer
answer (const TsQuestion *question, const TsCrowd *crowd, TsJob *job, GError **error)
{
  return ts_column_effect_new (question->model, crowd, question->input, question->answer, job,
                               error);
}

static char *
summarize (gconstpointer effect)
{
  return ts_column_effect_summarize (effect);
}

void
ts_effect_panel_choose (TsEffectPanel *self, const char *name, gboolean by_user)
{
  if (!by_user && (self->is_users || g_strcmp0 (name, self->column) == 0))
    return;

  g_free (self->column);
  self->column = g_strdup (name);
  self->is_users = by_user;
  ts_explain_panel_refresh (self);
}

static void
on_column_selected (TsEffectPanel *self)
{
  guint input = gtk_drop_down_get_selected (self->columns);

  if (self->encoder != NULL && input < (guint) self->encoder->n_inputs)
    ts_effect_panel_choose (self, self->encoder->inputs[input].name, TRUE);
}

static void
ts_effect_panel_finalize (GObject *object)
{
  g_clear_pointer (&TS_EFFECT_PANEL (object)->encoder, ts_encoder_unref);
  g_free (TS_EFFECT_PANEL (object)->column);
  G_OBJECT_CLASS (ts_effect_panel_parent_class)->finalize (object);
}

static void
ts_effect_panel_class_init (TsEffectPanelClass *klass)
{
  TsExplainPanelClass *explain_class = TS_EXPLAIN_PANEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ts_effect_panel_finalize;
  explain_class->ask = ask;
  explain_class->answer = answer;
  explain_class->draw = ts_effect_plot_draw;
  explain_class->summarize = summarize;
  explain_class->free_result = (GDestroyNotify) ts_column_effect_free;
}

static void
ts_effect_panel_init (TsEffectPanel *self)
{
  self->columns = ts_drop_down_new ();
  g_object_set (self->columns, "name", "effect-column", "width-request", COLUMNS_WIDTH,
                "margin-end", 6, NULL);
  ts_widget_set_spoken_name (self->columns, _ ("The column whose effect to show"));
  self->columns_handler = g_signal_connect_object (
      self->columns, "notify::selected", G_CALLBACK (on_column_selected), self, G_CONNECT_SWAPPED);
  ts_plot_panel_add_tool (self, GTK_WIDGET (self->columns));
  ts_plot_panel_set_title (self, _ ("Effect"));
}
