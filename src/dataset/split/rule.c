#include "dataset/split/rule.h"

static const char *const kind_names[] = { "random", "time", "group" };

const char *
ts_split_kind_get_name (TsSplitKind kind)
{
  return kind_names[kind];
}

gboolean
ts_split_kind_parse (const char *name, TsSplitKind *kind)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kind_names); i++)
    if (g_strcmp0 (name, kind_names[i]) == 0)
      {
        *kind = (TsSplitKind) i;
        return TRUE;
      }
  return FALSE;
}

void
ts_split_rule_copy (TsSplitRule *destination, const TsSplitRule *source)
{
  TsSplitRule copy = { source->kind, g_strdupv (source->columns),
                       g_strdupv (source->copies_ignore) };

  ts_split_rule_clear (destination);
  *destination = copy;
}

void
ts_split_rule_clear (TsSplitRule *rule)
{
  g_clear_pointer (&rule->columns, g_strfreev);
  g_clear_pointer (&rule->copies_ignore, g_strfreev);
}

json_t *
ts_split_rule_to_json (const TsSplitRule *rule)
{
  json_t *json = json_pack ("{ss}", "kind", ts_split_kind_get_name (rule->kind));

  if (rule->columns != NULL)
    json_object_set_new (json, "columns", ts_json_strings ((const char *const *) rule->columns));
  if (rule->copies_ignore != NULL)
    json_object_set_new (json, "copies_ignore",
                         ts_json_strings ((const char *const *) rule->copies_ignore));
  return json;
}

static gboolean
read_names (const json_t *array, GStrv *names)
{
  return array == NULL || (*names = ts_json_dup_strings (array)) != NULL;
}

gboolean
ts_split_rule_from_json (TsSplitRule *rule, const json_t *json)
{
  return json == NULL
         || (ts_split_kind_parse (json_string_value (json_object_get (json, "kind")), &rule->kind)
             && read_names (json_object_get (json, "columns"), &rule->columns)
             && read_names (json_object_get (json, "copies_ignore"), &rule->copies_ignore)
             && (rule->columns != NULL ? rule->columns[0] != NULL : rule->kind != TS_SPLIT_GROUP));
}
