/* What a window has open: the data, the settings, the runs, the moment shown, the plane and the
 * drawing. Pages and panels read it, edit it and listen to it; they do not know each other. Main
 * thread only.
 *
 * Its properties are read-only, and each has a getter of the same name, which returns a borrowed
 * value, or NULL where there is none. Those that change together are notified in this order:
 *   data, settings, dataset, sketch, plane, model, snapshot, focus, failure, loading, path, playing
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
#include "document/earlier-runs.h"
#include "document/loader.h"
#include "settings/options.h"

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

/* Opens @source with the settings and start weights of a command line. */
void ts_document_open_with (TsDocument *self, TsSource *source, const TsOptions *options);

/* Opens a model file with its data, from @data or else from where it was. */
void ts_document_open_model (TsDocument *self, const char *path, TsSource *data);

/* Both end the run and leave a blank canvas. Clearing asks first, and forgets the settings. */
void ts_document_close (TsDocument *self);
void ts_document_clear (TsDocument *self);
gboolean ts_document_is_blank (TsDocument *self);

/* The model file last opened or saved, until other data is opened. */
const char *ts_document_get_path (TsDocument *self);

/* Why a model file's data could not be opened with it. */
const GError *ts_document_get_data_error (TsDocument *self);

/* Hand-made work or a long run. Playing with a sample is neither. */
gboolean ts_document_has_unsaved_work (TsDocument *self);
void ts_document_confirm_discard (TsDocument *self);
void ts_document_mark_saved (TsDocument *self, const char *path, const TsSnapshot *saved);

/* Nothing is loading or training, and the snapshot answers every change. */
gboolean ts_document_is_at_rest (TsDocument *self);

/* Data. These load in the background. */
void ts_document_open (TsDocument *self, TsSource *source, const TsDataOptions *options);
void ts_document_set_data_options (TsDocument *self, const TsDataOptions *options);

/* For a sample's noise and size: keeps the weights, and goes on training. */
void ts_document_regenerate (TsDocument *self, const TsDataOptions *options);
TsJob *ts_document_get_loading (TsDocument *self);
void ts_document_cancel_loading (TsDocument *self);
const TsLoadFailure *ts_document_get_failure (TsDocument *self);
void ts_document_dismiss_failure (TsDocument *self);
TsData *ts_document_get_data (TsDocument *self);
TsDataset *ts_document_get_dataset (TsDocument *self);

/* Settings, resolved. To change some, copy them, call ts_settings_set() and hand them back. */
const TsSettings *ts_document_get_settings (TsDocument *self);
gboolean ts_document_set_settings (TsDocument *self, const TsSettings *settings, GError **error);

/* The run. Playing or changing it while an earlier moment is shown carries on from there. */
TsSnapshot *ts_document_get_snapshot (TsDocument *self);
gboolean ts_document_is_playing (TsDocument *self);
void ts_document_set_playing (TsDocument *self, gboolean playing);
void ts_document_step (TsDocument *self);
void ts_document_reset (TsDocument *self);
void ts_document_set_weight (TsDocument *self, gsize index, float value);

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

/* Of TsEarlierRun, the oldest first. */
GPtrArray *ts_document_get_earlier_runs (TsDocument *self);
void ts_document_restore_run (TsDocument *self, guint index);
void ts_document_forget_runs (TsDocument *self);

/* NULL from a change of dataset until it has been computed. */
TsPlane *ts_document_get_plane (TsDocument *self);
const TsBoundaryWish *ts_document_get_wish (TsDocument *self);
void ts_document_set_wish (TsDocument *self, const TsBoundaryWish *wish);

/* The drawing lasts until other data is opened. Draw in it, and then end the stroke to make its
 * points the data. */
TsSketch *ts_document_get_sketch (TsDocument *self);
void ts_document_draw_on (TsDocument *self, TsBoundary *boundary);
void ts_document_end_stroke (TsDocument *self);
void ts_document_undo_stroke (TsDocument *self);
void ts_document_redo_stroke (TsDocument *self);

const TsFocus *ts_document_get_focus (TsDocument *self);
void ts_document_set_focus (TsDocument *self, const TsFocus *focus);
