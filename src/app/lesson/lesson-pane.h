/* The pane at the side of the window, which shows the step of a lesson or else the help. */

#pragma once

#include "app/widgets/panel.h"
#include "lesson/guide.h"

#define TS_TYPE_LESSON_PANE (ts_lesson_pane_get_type ())
G_DECLARE_FINAL_TYPE (TsLessonPane, ts_lesson_pane, TS, LESSON_PANE, TsPanel)

/* Puts a pane in @flap, and adds the actions lesson, lesson-next, lesson-back, lesson-again and
 * help. */
void ts_lesson_pane_install (GtkWidget *window, AdwFlap *flap);

/* @name is that of a built-in lesson, or a path. */
void ts_lesson_pane_open (GtkWidget *window, const char *name);

TsGuide *ts_lesson_pane_get_guide (TsLessonPane *self);
