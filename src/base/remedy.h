/* The option that may cure an error or a warning. It travels beside the sentence and is no part of
 * it: the command line names the option, and the window points at the control. */

#pragma once

#include <glib.h>

/* The strings are static, and any may be NULL. Options are named without their dashes. */
typedef struct
{
  const char *option;
  const char *value;       /* to give it */
  const char *alternative; /* another option that may do instead */
} TsRemedy;

#define TS_REMEDY(...) ((TsRemedy){ __VA_ARGS__ })
#define TS_NO_REMEDY TS_REMEDY (NULL)

/* For the command line: @sentence, and then "(--header no)" if there is a remedy. */
char *ts_remedy_spell_out (TsRemedy remedy, const char *sentence);
