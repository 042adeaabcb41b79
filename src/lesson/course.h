/* Finding a lesson: the built-in ones, and files. */

#pragma once

#include "lesson/lesson.h"

/* The built-in lessons, in the order to take them. Ends with NULL. */
extern const char *const ts_course_names[];

/* @name is one of those, or a path. */
TsLesson *ts_course_load (const char *name, TsNamesFunc list_names, GError **error);

/* The name of the built-in lesson that follows @lesson, or NULL. */
const char *ts_course_get_next (const TsLesson *lesson);
