#include "base/warnings.h"

TsWarnings *
ts_warnings_new (void)
{
  return g_new0 (TsWarnings, 1);
}

void
ts_warnings_add (TsWarnings *warnings, char *text)
{
  ts_warnings_add_curable (warnings, TS_NO_REMEDY, text);
}

void
ts_warnings_add_curable (TsWarnings *warnings, TsRemedy remedy, char *text)
{
  warnings->items = g_renew (TsWarning, warnings->items, warnings->n + 1);
  warnings->items[warnings->n].text = text;
  warnings->items[warnings->n++].remedy = remedy;
}

void
ts_warnings_extend (TsWarnings *warnings, const TsWarnings *more)
{
  for (guint i = 0; i < ts_warnings_count (more); i++)
    ts_warnings_add_curable (warnings, more->items[i].remedy, g_strdup (more->items[i].text));
}

GStrv
ts_warnings_spell_out (const TsWarnings *warnings)
{
  GStrv texts = g_new0 (char *, ts_warnings_count (warnings) + 1);

  for (guint i = 0; i < ts_warnings_count (warnings); i++)
    texts[i] = ts_remedy_spell_out (warnings->items[i].remedy, warnings->items[i].text);
  return texts;
}

void
ts_warnings_free (TsWarnings *warnings)
{
  if (warnings == NULL)
    return;

  for (guint i = 0; i < warnings->n; i++)
    g_free (warnings->items[i].text);
  g_free (warnings->items);
  g_free (warnings);
}
