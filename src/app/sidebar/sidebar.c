#include "app/sidebar/sidebar.h"

#include "app/sidebar/layer-editor.h"
#include "app/sidebar/setting-row.h"
#include "app/sidebar/target-row.h"
#include "settings/recipe.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkExpander *expander;
  gboolean revealed; /* by the program, and not by the user */
  GtkLabel *changes;
} Fold;

struct _TsSidebar
{
  TsPanel parent_instance;

  GtkWidget *rows[TS_N_SETTINGS]; /* NULL until its group is first unfolded */
  Fold folds[TS_N_GROUPS];

  GtkWidget *content;
  GtkWidget *target;
  GtkBox *main_rows;
  GtkLabel *choice;
  GtkLabel *remark;
  GtkBox *groups;
};

G_DEFINE_FINAL_TYPE (TsSidebar, ts_sidebar, TS_TYPE_PANEL)

static void
update_fold (const Fold *fold, TsSettingGroup group, const TsSettings *settings)
{
  g_autofree char *changes = NULL;
  int n_applying = 0;
  int n_given = 0;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (ts_setting_get_spec (setting)->group == group && ts_settings_applies (settings, setting))
      {
        n_applying++;
        n_given += ts_settings_is_given (settings, setting);
      }

  changes = g_strdup_printf ("%d", n_given);
  gtk_label_set_label (fold->changes, changes);
  gtk_widget_set_visible (GTK_WIDGET (fold->changes), n_given > 0);
  gtk_widget_set_visible (GTK_WIDGET (fold->expander), n_applying > 0);
}

static char *
explain_choice (TsDocument *document, const TsSettings *settings)
{
  const TsTrials *trials = ts_document_get_trials (document);
  g_autofree char *sentence = NULL;

  if (ts_document_is_trying (document))
    return g_strdup (_ ("Trying settings…"));
  if (trials == NULL || settings->recipe != TS_RECIPE_AUTO
      || trials->trials[trials->winner].settings.candidate != settings->candidate)
    return NULL;
  sentence = ts_trials_explain (trials);
  if (ts_trials_match (trials, trials->winner, settings))
    return g_steal_pointer (&sentence);
  /* Translators: %s is a sentence that says which settings won the trials. */
  return g_strdup_printf (_ ("%s The settings have been changed since."), sentence);
}

static void
update (TsSidebar *self)
{
  TsDocument *document = ts_panel_get_document (self);
  const TsSettings *settings = ts_document_get_settings (document);
  g_autofree char *choice = settings != NULL ? explain_choice (document, settings) : NULL;

  gtk_widget_set_sensitive (self->content, ts_document_get_data (document) != NULL);
  if (settings == NULL)
    return;

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (self->rows[setting] != NULL)
      gtk_widget_set_visible (self->rows[setting], ts_settings_applies (settings, setting));
  for (TsSettingGroup group = TS_GROUP_MAIN + 1; group < TS_N_GROUPS; group++)
    update_fold (&self->folds[group], group, settings);

  ts_widget_show_text (self->choice, choice);
  ts_widget_show_text (self->remark, ts_recipe_get_remark (settings));
}

/* The layer editor stands for both the sizes and the activations, and the Runs page's list of
 * trials for the candidate. */
static void
add_rows (TsSidebar *self, TsSettingGroup group, GtkBox *box)
{
  TsDocument *document = ts_panel_get_document (self);

  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    {
      const TsSettingSpec *spec = ts_setting_get_spec (setting);

      if (spec->group != group || spec->kind == TS_KIND_CHOICES || setting == TS_SETTING_CANDIDATE)
        continue;

      self->rows[setting] = spec->kind == TS_KIND_SIZES
                                ? g_object_new (TS_TYPE_LAYER_EDITOR, "document", document, NULL)
                                : ts_setting_row_new (document, setting);
      gtk_box_append (box, self->rows[setting]);
    }
}

static void
on_expanded (GtkExpander *expander, GParamSpec *pspec, TsSidebar *self)
{
  GtkBox *box = GTK_BOX (gtk_expander_get_child (expander));

  for (TsSettingGroup group = 0; group < TS_N_GROUPS; group++)
    if (self->folds[group].expander == expander
        && gtk_widget_get_first_child (GTK_WIDGET (box)) == NULL)
      add_rows (self, group, box);
  update (self);
}

static void
add_fold (TsSidebar *self, TsSettingGroup group)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/thetascope/Thetascope/sidebar-fold.ui");
  Fold *fold = &self->folds[group];

  fold->expander = GTK_EXPANDER (gtk_builder_get_object (builder, "expander"));
  fold->changes = GTK_LABEL (gtk_builder_get_object (builder, "changes"));
  gtk_label_set_label (GTK_LABEL (gtk_builder_get_object (builder, "title")),
                       ts_setting_group_get_label (group));
  ts_widget_set_spoken_name (fold->expander, ts_setting_group_get_label (group));
  g_signal_connect (fold->expander, "notify::expanded", G_CALLBACK (on_expanded), self);
  gtk_box_append (self->groups, GTK_WIDGET (fold->expander));
}

GtkWidget *
ts_sidebar_reveal (TsSidebar *self, TsSetting setting)
{
  TsSettingGroup group = ts_setting_get_spec (setting)->group;

  if (group != TS_GROUP_MAIN && !gtk_expander_get_expanded (self->folds[group].expander))
    {
      self->folds[group].revealed = TRUE;
      gtk_expander_set_expanded (self->folds[group].expander, TRUE);
    }
  return self->rows[setting == TS_SETTING_ACTIVATION ? TS_SETTING_HIDDEN : setting];
}

void
ts_sidebar_fold_revealed (TsSidebar *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->folds); i++)
    if (self->folds[i].revealed)
      {
        self->folds[i].revealed = FALSE;
        gtk_expander_set_expanded (self->folds[i].expander, FALSE);
      }
}

static void
ts_sidebar_attach (TsPanel *panel, TsDocument *document)
{
  TsSidebar *self = TS_SIDEBAR (panel);

  g_object_set (self->target, "document", document, NULL);
  add_rows (self, TS_GROUP_MAIN, self->main_rows);
  for (TsSettingGroup group = TS_GROUP_MAIN + 1; group < TS_N_GROUPS; group++)
    add_fold (self, group);
}

static void
ts_sidebar_class_init (TsSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TS_PANEL_CLASS (klass)->attach = ts_sidebar_attach;
  ts_panel_class_follow (klass, "notify::settings", G_CALLBACK (update));
  ts_panel_class_follow (klass, "notify::loading", G_CALLBACK (update));

  g_type_ensure (TS_TYPE_TARGET_ROW);
  ts_widget_class_set_template (widget_class, "sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, TsSidebar, content);
  gtk_widget_class_bind_template_child (widget_class, TsSidebar, target);
  gtk_widget_class_bind_template_child (widget_class, TsSidebar, main_rows);
  gtk_widget_class_bind_template_child (widget_class, TsSidebar, choice);
  gtk_widget_class_bind_template_child (widget_class, TsSidebar, remark);
  gtk_widget_class_bind_template_child (widget_class, TsSidebar, groups);
}

static void
ts_sidebar_init (TsSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
