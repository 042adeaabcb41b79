/* What a window has open: the data, the settings, the runs, the moment shown, the plane, the
 * drawing and the edits to undo. Pages and panels read it, edit it and listen to it; they do not
 * know each other. Main thread only.
 *
 * Its properties are read-only, and each has a getter of the same name, which returns a borrowed
 * value, or NULL where there is none. Those that change together are notified in this order:
 *   data, settings, dataset, sketch, plane, model, snapshot, predictor, trials, focus, failure,
 *   loading, saving, path, playing, includes-data
 *
 * Signals:
 *   changed                  after those notifications, and after any other change
 *   saved
 *   cleared                  there is now a blank canvas
 *   message (text)           plain text for a toast
 *   problem (heading, text)  plain text for a dialog
 *   confirm-discard          opening would lose work; ts_document_confirm_discard() goes ahead */

#pragma once

#include "document/canvas.h"
#include "document/loader.h"
#include "document/record.h"
#include "run/trials/trials.h"

#define TS_TYPE_DOCUMENT (ts_document_get_type ())
G_DECLARE_FINAL_TYPE (TsDocument, ts_document, TS, DOCUMENT, GObject)

/* The part of the network that the stepper is at. */
typedef struct
{
  gboolean active;
  gsize row;
  int layer;
  gboolean backward;
  gboolean zhou; /* the notation to label it in */
} TsFocus;

TsDocument *ts_document_new (void);

/* Opening loads in the background, and replaces all the runs. */
void ts_document_open (TsDocument *self, TsSource *source, const TsDataOptions *options);

/* With the settings and start weights of a command line. */
void ts_document_open_with (TsDocument *self, TsSource *source, const TsOptions *options);

/* Shows run @number, from 1; or with 0 what was on show when the file was saved. */
void ts_document_open_model (TsDocument *self, const char *path, int number);

/* Opens the model file @draft as unsaved changes to @path, which had @version. Both may be NULL. */
void ts_document_open_draft (TsDocument *self, const char *draft, const char *path,
                             const char *version);

/* Both leave a blank canvas. Clearing asks first, and forgets the settings. */
void ts_document_close (TsDocument *self);
void ts_document_clear (TsDocument *self);
gboolean ts_document_is_blank (TsDocument *self);
void ts_document_confirm_discard (TsDocument *self);

/* Counts the requests to open something, so that a slow one can tell that it is out of date. */
guint ts_document_count_openings (TsDocument *self);

TsJob *ts_document_get_loading (TsDocument *self);
void ts_document_cancel_loading (TsDocument *self);
const TsLoadFailure *ts_document_get_failure (TsDocument *self);
void ts_document_dismiss_failure (TsDocument *self);

/* Loading, trying settings or saving. */
gboolean ts_document_is_busy (TsDocument *self);

/* Nothing is loading or training, and the snapshot answers every change. */
gboolean ts_document_is_at_rest (TsDocument *self);

/* The data of the run on show, or why that could not be opened with it. */
TsData *ts_document_get_data (TsDocument *self);
TsDataset *ts_document_get_dataset (TsDocument *self);
const GError *ts_document_get_data_error (TsDocument *self);

/* Looks for that data in @source. */
void ts_document_locate_data (TsDocument *self, TsSource *source);

/* Begins a run with the same settings on the file as it is now. The other runs stay. */
gboolean ts_document_can_reload_data (TsDocument *self);
void ts_document_reload_data (TsDocument *self);

/* Saving. The path is that of the model file last opened or saved, until other data is opened. */
const char *ts_document_get_path (TsDocument *self);
const char *ts_document_get_version (TsDocument *self);
gboolean ts_document_get_includes_data (TsDocument *self);
void ts_document_set_includes_data (TsDocument *self, gboolean includes_data);
TsJob *ts_document_get_saving (TsDocument *self);
void ts_document_set_saving (TsDocument *self, TsJob *job);

/* The revision rises with each change to the runs or the points. Such changes are unsaved work
 * unless they are only a moment's play with a sample. */
guint64 ts_document_get_revision (TsDocument *self);
gboolean ts_document_is_modified (TsDocument *self);
gboolean ts_document_has_unsaved_work (TsDocument *self);

/* The run that a saved file predicts with, and its weights, which are also those to export: the
 * ones on show unless they are untrained, or else the last that were trained. */
TsRunRecord *ts_document_get_chosen_run (TsDocument *self);
TsModel *ts_document_get_chosen_model (TsDocument *self);

/* Makes an earlier moment that is on show a run of its own, so that it can be the chosen one. */
void ts_document_keep_moment (TsDocument *self);

/* Whether the runs answer every edit so far. They may be training. */
gboolean ts_document_is_up_to_date (TsDocument *self);

/* All there is to save, with no version. There must be a chosen run. */
TsProject *ts_document_dup_project (TsDocument *self);
void ts_document_mark_saved (TsDocument *self, const char *path, const char *version,
                             guint64 revision);

/* Edits, which can all be undone. One that the run on show cannot take begins a run beside it. */
gboolean ts_document_can_undo (TsDocument *self);
gboolean ts_document_can_redo (TsDocument *self);
void ts_document_undo (TsDocument *self);
void ts_document_redo (TsDocument *self);

/* Rises whenever undoing comes to mean another edit. */
guint ts_document_count_edits (TsDocument *self);

/* Those that training goes on with, resolved. To change some, copy them and hand them back. */
const TsSettings *ts_document_get_settings (TsDocument *self);
gboolean ts_document_set_settings (TsDocument *self, const TsSettings *settings, GError **error);

/* The getter answers every edit, while the data may still be loading. There must be data. */
const TsDataOptions *ts_document_get_data_options (TsDocument *self);
void ts_document_set_data_options (TsDocument *self, const TsDataOptions *options);

/* The automatic recipe tries its candidates once data is open, or its columns change. That counts
 * as loading, and cancelling it leaves settings that go by the table's size. */
gboolean ts_document_is_trying (TsDocument *self);

/* Those that the run on show was chosen from. */
TsTrials *ts_document_get_trials (TsDocument *self);
gboolean ts_document_adopt_trial (TsDocument *self, const TsTrials *trials, int index,
                                  GError **error);

/* A setting, a data option or a part of the decision, by its name on the command line. An empty
 * @value unsets it. */
gboolean ts_document_set_option (TsDocument *self, const char *name, const char *value,
                                 GError **error);
void ts_document_set_weight (TsDocument *self, gsize index, float value);

/* Begins a run beside the others, whatever has changed in @settings, which must be resolved. It
 * starts from the weights of @start, or with NULL from those that the settings draw. */
void ts_document_begin_run (TsDocument *self, const TsSettings *settings, TsModel *start);

/* The same from drawn weights, for a point of a sweep. The run is named after its value of @swept.
 */
void ts_document_begin_swept_run (TsDocument *self, const TsSettings *settings, TsSetting swept);

/* Begins a run from the matrices in a file, as --thetas does. They set the hidden layers too. */
void ts_document_load_thetas (TsDocument *self, const char *path);

/* Of TsRunRecord, the oldest first. The run on show is among them once it has been trained, or has
 * weights that were set by hand. */
GListModel *ts_document_get_runs (TsDocument *self);
TsRunRecord *ts_document_get_run (TsDocument *self);
void ts_document_show_run (TsDocument *self, TsRunRecord *run);
void ts_document_delete_runs (TsDocument *self, TsRunRecord *const *runs, guint n_runs);

/* With an empty @name, the run is again called by what sets it apart. */
void ts_document_rename_run (TsDocument *self, TsRunRecord *run, const char *name);

/* The run on show. Training while an earlier moment is shown branches from there. */
TsSnapshot *ts_document_get_snapshot (TsDocument *self);
gboolean ts_document_is_playing (TsDocument *self);
void ts_document_set_playing (TsDocument *self, gboolean playing);
void ts_document_step (TsDocument *self);
void ts_document_reset (TsDocument *self);

/* Trains on one batch. The getter gives the snapshot if it tells of such an update and is on show,
 * or else NULL. */
void ts_document_step_update (TsDocument *self);
TsSnapshot *ts_document_get_update (TsDocument *self);

/* In epochs a second, or TS_PACE_UNLIMITED. Until one is set, it suits the problem's size. */
double ts_document_get_pace (TsDocument *self);
void ts_document_set_pace (TsDocument *self, double pace);

/* The moment shown: a checkpoint of the timeline, or NULL for the newest weights. Showing a
 * checkpoint pauses. The model may be there without a dataset, if its data has moved. */
void ts_document_show_checkpoint (TsDocument *self, TsCheckpoint *checkpoint);
TsCheckpoint *ts_document_get_shown_checkpoint (TsDocument *self);
TsModel *ts_document_get_model (TsDocument *self);
gint64 ts_document_get_epoch (TsDocument *self);
double ts_document_get_cost (TsDocument *self);
TsStop ts_document_get_stop (TsDocument *self);

/* The model on show with its run's decision: what to predict with. Training and the verdict go by
 * the model alone. Changes that follow each other make one edit if each @slides. */
TsModel *ts_document_get_predictor (TsDocument *self);
void ts_document_set_decision (TsDocument *self, const TsDecision *decision, gboolean slides);

/* NULL from a change of dataset until it has been computed. */
TsPlane *ts_document_get_plane (TsDocument *self);
const TsBoundaryWish *ts_document_get_wish (TsDocument *self);
void ts_document_set_wish (TsDocument *self, const TsBoundaryWish *wish);

/* The drawing lasts until other data is opened. Draw in it, and then end the stroke to make its
 * points the data. */
TsSketch *ts_document_get_sketch (TsDocument *self);
void ts_document_draw_on (TsDocument *self, TsBoundary *boundary);
void ts_document_end_stroke (TsDocument *self);

const TsFocus *ts_document_get_focus (TsDocument *self);
void ts_document_set_focus (TsDocument *self, const TsFocus *focus);
