/* Drives the real window inside a test program. Everything here aborts the test on failure. */

#pragma once

#include "app/window/window.h"
#include "support/support.h"

/* Runs the main loop until @condition holds. */
#define ts_test_wait_until(condition)                                                              \
  for (gint64 began = g_get_monotonic_time (); !(condition);)                                      \
  ts_test_keep_waiting (began, G_STRLOC ": " #condition)

/* Instead of g_test_init(). */
void ts_test_app_init (int *argc, char ***argv);

/* The window of `thetascope ARGUMENTS`, shown and with its data loaded. */
TsWindow *ts_test_open_window (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Closes without asking, and asserts that the window and its document are finalized. */
void ts_test_close_window (TsWindow *window);

/* Waits until nothing is loading or training, and then for a frame. */
void ts_test_settle (TsWindow *window);

/* Plays until the run stops. Give the window `--pace max`. */
void ts_test_train_window (TsWindow *window);

/* A window action without its prefix: "step", "page::data". */
void ts_test_activate (TsWindow *window, const char *detailed_action);

/* Changes one setting, by its command-line name, and settles. */
void ts_test_set_setting (TsWindow *window, const char *name, const char *value);

/* The window shows the cost of a `train --json` report, to the digits that it has. */
void ts_test_assert_cost (TsWindow *window, const json_t *report);

/* The first widget under @root, or NULL. Hidden ones count, except by label. An id is that in a
 * template, or a widget's name. A label is the text of a label, or a tooltip. */
gpointer ts_test_find (gpointer root, GType type);
gpointer ts_test_find_id (gpointer root, const char *id);
gpointer ts_test_find_label (gpointer root, const char *label);

/* Whether a label on screen under @root contains @text. */
gboolean ts_test_shows (gpointer root, const char *text);

/* Clicks the button with this label or tooltip. */
void ts_test_click (gpointer root, const char *label);

/* The open message dialog, or NULL; and answering it. */
AdwMessageDialog *ts_test_find_dialog (void);
void ts_test_answer (const char *response);

void ts_test_keep_waiting (gint64 began, const char *what);
