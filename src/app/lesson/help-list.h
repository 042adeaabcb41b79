/* The help: the built-in lessons, the glossary and the way to the shortcuts. */

#pragma once

#include "lesson/lesson.h"

#include <adwaita.h>

/* With a way back to @current, unless that is NULL. */
GtkWidget *ts_help_list_new (const TsLesson *current);
