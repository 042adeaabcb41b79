#include "run/repeat.h"

#include "run/trials/choose.h"
#include "settings/edits.h"

#include <glib/gi18n.h>

const char *
ts_repeat_find_obstacle (const TsSnapshot *snapshot)
{
  TsSourceKind kind = snapshot->dataset->data->source->kind;

  if (kind != TS_SOURCE_FILE && kind != TS_SOURCE_SAMPLE)
    return _ ("This data is in no file, so a command could not find it. A saved model keeps the "
              "run instead.");
  if (!snapshot->repeatable)
    return _ ("Weights were set by hand, or settings changed along the way, so no command gives "
              "the same result. A saved model keeps the run instead.");
  return NULL;
}

void
ts_repeat_get_options (const TsData *data, const TsSettings *settings, TsOptions *options)
{
  *options = (TsOptions){ .settings = *settings };
  ts_data_options_copy (&options->data, &data->options);

  /* Trials on another computer, or under edited settings, might choose another candidate. */
  if (options->settings.candidate != TS_CANDIDATE_BY_SIZE || ts_trials_are_wanted (data, options))
    ts_settings_take (&options->settings, TS_SETTING_CANDIDATE, settings);
}
