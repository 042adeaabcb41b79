#include "analysis/verdict/finding.h"

#include "settings/options.h"

#include <glib/gi18n.h>

static const char *const kind_names[] = {
  "leak", "duplicates", "missing-code", "outlier", "rare-class", "no-better", "overfitting",
};

static void
free_finding (gpointer data)
{
  TsFinding *finding = data;

  g_strfreev (finding->columns);
  g_free (finding->text);
  g_strfreev (finding->options);
  g_free (finding);
}

GPtrArray *
ts_findings_new (void)
{
  return g_ptr_array_new_with_free_func (free_finding);
}

TsFinding *
ts_findings_add (GPtrArray *findings, TsFindingKind kind, const char *column, char *text)
{
  TsFinding *finding = g_new0 (TsFinding, 1);

  finding->kind = kind;
  finding->columns = g_strdupv ((GStrv) (const char *[]){ column, NULL });
  finding->text = text;
  finding->options = g_new0 (char *, 1);
  g_ptr_array_add (findings, finding);
  return finding;
}

void
ts_findings_extend (GPtrArray *findings, const GPtrArray *more)
{
  for (guint i = 0; i < more->len; i++)
    {
      TsFinding *copy = g_memdup2 (more->pdata[i], sizeof (TsFinding));

      copy->columns = g_strdupv (copy->columns);
      copy->text = g_strdup (copy->text);
      copy->options = g_strdupv (copy->options);
      g_ptr_array_add (findings, copy);
    }
}

const TsFinding *
ts_findings_find (const GPtrArray *findings, TsFindingKind kind)
{
  for (guint i = 0; i < findings->len; i++)
    if (((const TsFinding *) findings->pdata[i])->kind == kind)
      return findings->pdata[i];
  return NULL;
}

const TsFinding *
ts_findings_find_open (const GPtrArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    if (!((const TsFinding *) findings->pdata[i])->is_handled)
      return findings->pdata[i];
  return NULL;
}

void
ts_finding_offer (TsFinding *finding, const char *label, const char *option, const char *value)
{
  guint n = g_strv_length (finding->options);

  finding->cure = label;
  finding->options = g_renew (char *, finding->options, n + 3);
  finding->options[n] = g_strdup (option);
  finding->options[n + 1] = g_strdup (value);
  finding->options[n + 2] = NULL;
}

char *
ts_finding_spell_out (const TsFinding *finding)
{
  g_autoptr (GString) options = g_string_new (NULL);

  if (finding->cure == NULL)
    return g_strdup (finding->text);

  for (GStrv option = finding->options; *option != NULL; option += 2)
    ts_options_append (options, option[0], option[1]);
  /* Translators: a finding, the name of its cure, and the command-line options that apply it. */
  return g_strdup_printf (C_ ("finding and cure", "%s (%s:%s)"), finding->text, finding->cure,
                          options->str);
}

json_t *
ts_findings_to_json (const GPtrArray *findings)
{
  json_t *array = json_array ();

  for (guint i = 0; i < findings->len; i++)
    {
      const TsFinding *finding = findings->pdata[i];
      json_t *cure = finding->cure != NULL ? json_object () : json_null ();

      for (GStrv option = finding->options; *option != NULL; option += 2)
        json_object_set_new (cure, option[0], json_string (option[1]));
      json_array_append_new (
          array, json_pack ("{ss so ss so}", "kind", kind_names[finding->kind], "columns",
                            ts_json_strings ((const char *const *) finding->columns), "text",
                            finding->text, "cure", cure));
    }
  return array;
}
