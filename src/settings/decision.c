#include "settings/decision.h"

#include "base/text.h"
#include "settings/settings.h"

#include <glib/gi18n.h>
#include <math.h>

gboolean
ts_decision_has_option (const char *name)
{
  return g_strv_contains ((const char *[]){ "threshold", "costs", "interval", NULL }, name);
}

/* NAN unless all of @text is a number. */
static double
read_number (const char *text)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  return end > text && *end == '\0' ? ts_round_to_digits (number, TS_SETTING_DIGITS) : NAN;
}

static gboolean
is_probability (double number)
{
  return number >= 0 && number <= 1;
}

static gboolean
is_cost (double number)
{
  return number >= TS_LEAST_COST && number <= TS_MOST_COST;
}

static gboolean
is_share (double number)
{
  return number > 0 && number < 1;
}

static gboolean
set_costs (TsDecision *decision, const char *text)
{
  g_auto (GStrv) costs = g_strsplit_set (text, ",:", -1);

  decision->miss_cost = decision->false_alarm_cost = 0;
  if (g_strv_length (costs) != 2)
    return *text == '\0';

  decision->miss_cost = read_number (costs[0]);
  decision->false_alarm_cost = read_number (costs[1]);
  return is_cost (decision->miss_cost) && is_cost (decision->false_alarm_cost);
}

gboolean
ts_decision_set (TsDecision *decision, const char *name, const char *text, GError **error)
{
  g_autofree char *quoted = ts_text_quote (text);
  gboolean is_set = *text != '\0';
  double number = is_set ? read_number (text) : 0;
  TsDecision changed = *decision;
  g_autofree char *problem = NULL;

  if (g_str_equal (name, "threshold"))
    {
      changed.has_threshold = is_set;
      changed.threshold = fabs (number);
      if (!is_probability (number))
        problem = g_strdup_printf (_ ("The threshold must be from 0 to 1, not %s."), quoted);
    }
  else if (g_str_equal (name, "interval"))
    {
      changed.share = number;
      if (is_set && !is_share (number))
        problem = g_strdup_printf (
            _ ("An interval holds a share of the rows between 0 and 1, such as 0.9, not %s."),
            quoted);
    }
  else if (!set_costs (&changed, text))
    problem = g_strdup_printf (_ ("The costs must be those of a miss and of a false alarm, such "
                                  "as 5,1, each from 0.000001 to 1e9, not %s."),
                               quoted);

  if (problem != NULL)
    g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_VALUE, problem);
  else
    *decision = changed;
  return problem == NULL;
}

char *
ts_decision_format (const TsDecision *decision, const char *name)
{
  GString *costs;

  if (g_str_equal (name, "threshold"))
    return decision->has_threshold ? ts_text_format_number (decision->threshold, TS_SETTING_DIGITS)
                                   : NULL;
  if (g_str_equal (name, "interval"))
    return decision->share > 0 ? ts_text_format_number (decision->share, TS_SETTING_DIGITS) : NULL;
  if (decision->miss_cost == 0)
    return NULL;

  costs = g_string_new (NULL);
  ts_text_append_number (costs, decision->miss_cost, TS_SETTING_DIGITS);
  ts_text_append_number (g_string_append_c (costs, ','), decision->false_alarm_cost,
                         TS_SETTING_DIGITS);
  return g_string_free (costs, FALSE);
}

void
ts_decision_overlay (TsDecision *decision, const TsDecision *given)
{
  if (ts_decision_moves_threshold (given))
    {
      decision->has_threshold = given->has_threshold;
      decision->threshold = given->threshold;
    }
  if (given->miss_cost > 0)
    {
      decision->miss_cost = given->miss_cost;
      decision->false_alarm_cost = given->false_alarm_cost;
    }
  if (given->share > 0)
    decision->share = given->share;
}

gboolean
ts_decision_check (const TsDecision *decision, TsTask task, int n_classes, GError **error)
{
  const char *problem = NULL;

  if (ts_decision_moves_threshold (decision) && (task != TS_TASK_CLASSIFY || n_classes != 2))
    problem = _ ("A threshold and costs are only for a model that picks one of two classes.");
  else if (decision->share > 0 && task != TS_TASK_REGRESS)
    problem = _ ("Intervals are only for a model that predicts a number.");

  if (problem != NULL)
    g_set_error_literal (error, TS_SETTINGS_ERROR, TS_SETTINGS_ERROR_COMBINATION, problem);
  return problem == NULL;
}

gboolean
ts_decision_equal (const TsDecision *a, const TsDecision *b)
{
  return a->has_threshold == b->has_threshold && (!a->has_threshold || a->threshold == b->threshold)
         && a->miss_cost == b->miss_cost && a->false_alarm_cost == b->false_alarm_cost
         && a->share == b->share;
}

gboolean
ts_decision_moves_threshold (const TsDecision *decision)
{
  return decision->has_threshold || decision->miss_cost > 0;
}

double
ts_decision_get_share (const TsDecision *decision)
{
  return decision->share > 0 ? decision->share : TS_USUAL_SHARE;
}

json_t *
ts_decision_to_json (const TsDecision *decision)
{
  return json_pack ("{so* so* so*}", "threshold",
                    decision->has_threshold ? json_real (decision->threshold) : NULL, "costs",
                    decision->miss_cost > 0
                        ? json_pack ("[ff]", decision->miss_cost, decision->false_alarm_cost)
                        : NULL,
                    "interval", decision->share > 0 ? json_real (decision->share) : NULL);
}

gboolean
ts_decision_from_json (TsDecision *decision, const json_t *json)
{
  const json_t *costs = json_object_get (json, "costs");
  const json_t *share = json_object_get (json, "interval");
  const json_t *threshold = json_object_get (json, "threshold");

  *decision = (TsDecision){
    .has_threshold = threshold != NULL,
    .threshold = json_number_value (threshold),
    .miss_cost = json_number_value (json_array_get (costs, 0)),
    .false_alarm_cost = json_number_value (json_array_get (costs, 1)),
    .share = json_number_value (share),
  };
  return (threshold == NULL || is_probability (ts_json_get_number (threshold)))
         && (costs == NULL
             || (is_cost (decision->miss_cost) && is_cost (decision->false_alarm_cost)))
         && (share == NULL || is_share (decision->share));
}
