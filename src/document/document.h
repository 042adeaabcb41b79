/* What a window is looking at: the data, the settings, the run and the moment shown. Pages and
 * panels read it, change it and listen to it; they do not know each other. Main thread only.
 *
 * Signals, none with arguments unless listed:
 *   loading-changed   loading began, ended or failed
 *   load-failed       there is a new failure
 *   data-changed      other data, or other decisions about it
 *   settings-changed
 *   dataset-changed   other rows or features
 *   plane-changed
 *   model-changed     the weights shown; up to once a frame
 *   run-changed       a new snapshot, another moment shown, or other earlier runs
 *   focus-changed     the stepper moved
 *   saved
 *   cleared           there is now a blank canvas
 *   message (text)    plain text for a toast
 *   problem (heading, text)  plain text for a dialog
 *   confirm-discard   opening would lose unsaved work; ts_document_confirm_discard() goes ahead
 *
 * Getters return borrowed values, or NULL where there is none. */

#pragma once

#include "analysis/plane/plane.h"
#include "run/snapshot.h"
#include "settings/options.h"

#define TS_TYPE_DOCUMENT (ts_document_get_type ())
G_DECLARE_FINAL_TYPE (TsDocument, ts_document, TS, DOCUMENT, GObject)

typedef struct
{
  char *name; /* what sets it apart: "Standard BP", "8, 8" */
  TsSnapshot *snapshot;
} TsEarlierRun;

/* A source that could not be opened. The data opened before it is still there. */
typedef struct
{
  TsSource *source;
  TsDataOptions options;
  GError *error;
} TsLoadFailure;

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

/* For points drawn by hand: keeps the settings, and the weights if they still fit. A NULL
 * @source says that too few points are left, and leaves a blank canvas. */
void ts_document_edit_data (TsDocument *self, TsSource *source, const TsDataOptions *options);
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

/* Set by the boundary panel; NULL from a change of dataset until it has done so. */
TsPlane *ts_document_get_plane (TsDocument *self);
void ts_document_set_plane (TsDocument *self, TsPlane *plane);

const TsFocus *ts_document_get_focus (TsDocument *self);
void ts_document_set_focus (TsDocument *self, const TsFocus *focus);
