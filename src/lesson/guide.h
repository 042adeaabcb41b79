/* Takes a document through a lesson: sets up each step, and notices when it has been done.
 *
 * Signals:
 *   changed                 the lesson, the step or its state
 *   rewind                  an experiment begins, so the stepper should too
 *   show (name)             asks the window for a page or a view
 *   press (name)            asks it to press a button
 *   sweep (name)            asks it to sweep a setting
 *   is-showing (name)       asks whether that page or view is on screen */

#pragma once

#include "lesson/lesson.h"

#define TS_TYPE_GUIDE (ts_guide_get_type ())
G_DECLARE_FINAL_TYPE (TsGuide, ts_guide, TS, GUIDE, GObject)

typedef enum
{
  TS_GUIDE_PREPARING,
  TS_GUIDE_ASTRAY, /* other data is open */
  TS_GUIDE_WAITING,
  TS_GUIDE_DOING,
  TS_GUIDE_DIFFERENT, /* it was done, but did not turn out as the lesson says */
  TS_GUIDE_DONE,
} TsGuideState;

TsGuide *ts_guide_new (TsDocument *document);

/* NULL ends the lesson, and leaves the document as it is. */
void ts_guide_open (TsGuide *self, TsLesson *lesson);
TsLesson *ts_guide_get_lesson (TsGuide *self);

/* Going to the step on show sets it up again. The document asks before any work is lost. */
void ts_guide_go (TsGuide *self, guint index);
guint ts_guide_get_index (TsGuide *self);
const TsLessonStep *ts_guide_get_step (TsGuide *self);
TsGuideState ts_guide_get_state (TsGuide *self);

/* The claim that keeps the step from being done, or NULL. */
const char *ts_guide_get_refutation (TsGuide *self);

/* Does what the step asks of the student. */
void ts_guide_demonstrate (TsGuide *self);

/* Call it when the window has completed a sweep, which the document does not hold. */
void ts_guide_note_sweep (TsGuide *self, TsSweep *sweep);

/* Call it when the window shows something else. The document is followed anyway. */
void ts_guide_look (TsGuide *self);
