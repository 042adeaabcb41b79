#include "run/names.h"

#include "base/text.h"

#include <glib/gi18n.h>

/* A name has more parts than this only where it needs them to be unique. */
#define USUAL_PARTS 3
#define MOST_NAMED_COLUMNS 2

typedef struct
{
  const TsSnapshot *const *runs;
  guint n;
  GPtrArray *parts; /* for each run, a GPtrArray of strings */
  gboolean *alike;  /* n × n: nothing said so far tells the two apart */
} Naming;

/* Says one thing about a run, or gives NULL if there is nothing to say. */
typedef char *(*Describer) (const Naming *naming, const TsSnapshot *run, int which);

/* Adds to each name what @describe says, if that differs between the runs. */
static void
add_part (Naming *naming, Describer describe, int which, guint most_parts)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < naming->n; i++)
    g_ptr_array_add (texts, describe (naming, naming->runs[i], which));

  for (guint i = 0; i < naming->n; i++)
    {
      GPtrArray *parts = g_ptr_array_index (naming->parts, i);
      const char *text = g_ptr_array_index (texts, i);
      gboolean wanted = FALSE;

      for (guint j = 0; j < naming->n; j++)
        if (g_strcmp0 (text, g_ptr_array_index (texts, j)) != 0)
          {
            wanted |= naming->alike[i * naming->n + j] || parts->len < most_parts;
            naming->alike[i * naming->n + j] = FALSE;
          }
      if (wanted && text != NULL)
        g_ptr_array_add (parts, g_strdup (text));
    }
}

static char *
describe_target (const Naming *naming, const TsSnapshot *run, int unused)
{
  const TsEncoder *encoder = run->model->encoder;
  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 0; i < encoder->n_targets; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? C_ ("list", ", ") : "",
                            ts_column_get_title (&encoder->targets[i]));
  /* Translators: part of a run's name; %s is a column. */
  return g_strdup_printf (_ ("Predicts %s"), names->str);
}

static char *
describe_inputs (const Naming *naming, const TsSnapshot *run, int unused)
{
  const TsEncoder *own = run->model->encoder;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) lacked = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *names = NULL;

  for (int i = 0; i < own->n_inputs; i++)
    g_hash_table_add (seen, own->inputs[i].name);
  for (int i = 0; i < own->n_targets; i++)
    g_hash_table_add (seen, own->targets[i].name);
  for (guint i = 0; i < naming->n; i++)
    {
      const TsEncoder *other = naming->runs[i]->model->encoder;

      for (int j = 0; other != own && j < other->n_inputs; j++)
        if (g_hash_table_add (seen, other->inputs[j].name))
          g_ptr_array_add (lacked, (char *) ts_column_get_title (&other->inputs[j]));
    }

  if (lacked->len == 0)
    return NULL;
  if (lacked->len > MOST_NAMED_COLUMNS)
    return g_strdup_printf (ngettext ("Without %u column", "Without %u columns", lacked->len),
                            lacked->len);
  names = g_strjoinv (C_ ("list", ", "), (char **) lacked->pdata);
  /* Translators: part of a run's name; %s is a column or two. */
  return g_strdup_printf (_ ("Without %s"), names);
}

static gboolean
are_all_samples (const Naming *naming)
{
  for (guint i = 0; i < naming->n; i++)
    if (naming->runs[i]->origin->source == NULL
        || naming->runs[i]->origin->source->kind != TS_SOURCE_SAMPLE)
      return FALSE;
  return TRUE;
}

static char *
describe_data (const Naming *naming, const TsSnapshot *run, int unused)
{
  g_autoptr (GHashTable) versions = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < naming->n; i++)
    {
      g_hash_table_add (versions, naming->runs[i]->origin->fingerprint);
      if (g_str_equal (naming->runs[i]->origin->fingerprint, run->origin->fingerprint))
        /* Translators: part of a run's name. The data was edited, and this numbers its versions. */
        return g_strdup_printf (_ ("Data version %u"), g_hash_table_size (versions));
    }
  return NULL;
}

static char *
describe_rows (const Naming *naming, const TsSnapshot *run, int unused)
{
  const char *rule = run->origin->options.values[TS_DATA_OPTION_LEAVE_OUT];
  g_autofree char *quoted = rule != NULL ? ts_text_quote (rule) : NULL;

  /* Translators: part of a run's name; %s is row numbers or a condition, in quotes. */
  return quoted != NULL ? g_strdup_printf (_ ("Without rows %s"), quoted) : NULL;
}

static char *
describe_option (const Naming *naming, const TsSnapshot *run, int option)
{
  const char *value = run->origin->options.values[option];
  const char *label = ts_data_option_get_spec (option)->label;

  return value != NULL && label != NULL ? g_strdup_printf ("%s %s", _ (label), value) : NULL;
}

static char *
describe_recipe (const Naming *naming, const TsSnapshot *run, int unused)
{
  return g_strdup (_ (ts_recipe_describe (run->model->settings.recipe)->label));
}

static char *
describe_setting (const Naming *naming, const TsSnapshot *run, int setting)
{
  const TsSettings *first = &run->start->settings;
  const TsSettings *last = &run->model->settings;
  gboolean changed = setting != TS_SETTING_EPOCHS && ts_settings_differ (first, last, setting);
  g_autofree char *text = ts_settings_describe (changed ? first : last, setting);
  g_autofree char *value = ts_settings_format_label (last, setting);

  if (!ts_settings_applies (last, setting))
    return NULL;
  return changed ? g_strdup_printf ("%s → %s", text, value) : g_steal_pointer (&text);
}

static char *
describe_weights (const Naming *naming, const TsSnapshot *run, int unused)
{
  const GArray *marks = run->history->marks;

  for (guint i = 0; i < marks->len; i++)
    if (json_object_get (g_array_index (marks, TsMark, i).change, "weight") != NULL)
      return g_strdup (_ ("Weights edited"));
  return marks->len == 0 && !run->repeatable ? g_strdup (_ ("Own start weights")) : NULL;
}

static char *
describe_length (const Naming *naming, const TsSnapshot *run, int unused)
{
  return g_strdup_printf (_ ("To epoch %ld"), (long) run->epoch);
}

/* What merely follows from another choice does not count. */
static gboolean
was_chosen (const Naming *naming, TsSetting setting)
{
  for (guint i = 0; i < naming->n; i++)
    if (ts_settings_is_given (&naming->runs[i]->model->settings, setting))
      return TRUE;
  return FALSE;
}

/* For a run that differs from the others only in what they lack. */
static char *
describe_plainly (const Naming *naming, const TsSnapshot *run)
{
  for (guint i = 0; i < naming->n; i++)
    if (naming->runs[i]->model->encoder->n_inputs < run->model->encoder->n_inputs)
      return g_strdup (_ ("All columns"));
  for (guint i = 0; i < naming->n; i++)
    if (naming->runs[i]->origin->options.values[TS_DATA_OPTION_LEAVE_OUT] != NULL
        && run->origin->options.values[TS_DATA_OPTION_LEAVE_OUT] == NULL)
      return g_strdup (_ ("All rows"));
  return describe_recipe (naming, run, 0);
}

static void
add_parts (Naming *naming)
{
  add_part (naming, describe_target, 0, USUAL_PARTS);

  /* Samples differ only through their options, which say more than a number would. */
  if (!are_all_samples (naming))
    add_part (naming, describe_data, 0, USUAL_PARTS);
  add_part (naming, describe_inputs, 0, USUAL_PARTS);
  add_part (naming, describe_rows, 0, USUAL_PARTS);
  add_part (naming, describe_recipe, 0, USUAL_PARTS);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    if (setting != TS_SETTING_RECIPE && was_chosen (naming, setting))
      add_part (naming, describe_setting, setting, USUAL_PARTS);

  /* Drawing pins every option down, and a recipe fills many settings in, so those are named
   * only where nothing else will do. */
  for (TsDataOption option = 0; option < TS_N_DATA_OPTIONS; option++)
    add_part (naming, describe_option, option, 0);
  for (TsSetting setting = 0; setting < TS_N_SETTINGS; setting++)
    add_part (naming, describe_setting, setting, 0);
  add_part (naming, describe_weights, 0, 0);
  add_part (naming, describe_length, 0, 0);
}

GStrv
ts_run_names_new (const GPtrArray *snapshots)
{
  guint n = snapshots->len;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) uses = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *alike = g_new0 (gboolean, (gsize) n * n);
  Naming naming = { (const TsSnapshot *const *) snapshots->pdata, n, parts, alike };
  GStrv names = g_new0 (char *, n + 1);

  for (gsize i = 0; i < (gsize) n * n; i++)
    alike[i] = TRUE;
  while (parts->len < n)
    g_ptr_array_add (parts, g_ptr_array_new_null_terminated (0, g_free, TRUE));
  add_parts (&naming);

  for (guint i = 0; i < n; i++)
    {
      GPtrArray *own = g_ptr_array_index (parts, i);
      char *name = own->len > 0 ? g_strjoinv (" · ", (char **) own->pdata)
                                : describe_plainly (&naming, naming.runs[i]);
      int use = GPOINTER_TO_INT (g_hash_table_lookup (uses, name)) + 1;

      names[i] = use > 1 ? g_strdup_printf ("%s (%d)", name, use) : g_strdup (name);
      g_hash_table_insert (uses, name, GINT_TO_POINTER (use));
    }
  return names;
}
