/* The dialogs whose API changes in later GTK, each behind one function. The callbacks run only if
 * the user goes ahead and @parent still exists. */

#pragma once

#include "document/document.h"

#include <adwaita.h>

#define TS_TABLE_SUFFIXES                                                                          \
  "csv", "tsv", "txt", "data", "dat", "tab", "xlsx", "xlsm", "xls", "mat", "h5", "hdf5", "npy",    \
      "npz", "*-ubyte", "arff", "svm", "libsvm", "gz", "tgz", "bz2", "xz", "zip"

typedef void (*TsPathFunc) (GtkWidget *parent, const char *path);
typedef void (*TsAnswerFunc) (GtkWidget *parent, const char *response);

typedef struct
{
  const char *title;
  const char *save_name; /* the name to suggest; NULL to open a file */
  const char *filter_name;
  const char *const *suffixes; /* without the dot; or a pattern, with a star */
  gboolean saves_model;        /* and so may replace the open model file */
} TsFileRequest;

typedef struct
{
  const char *id; /* NULL ends the list */
  const char *label;
  AdwResponseAppearance appearance;
} TsResponse;

/* Makes @window a main window: files are chosen for @document, and toasts go to @toasts. */
void ts_dialogs_attach (GtkWindow *window, TsDocument *document, AdwToastOverlay *toasts);

TsDocument *ts_dialogs_get_document (GtkWidget *widget);

/* Refuses to save over the file that the window's data or model came from. */
void ts_dialogs_choose_file (GtkWidget *parent, const TsFileRequest *request, TsPathFunc func);

/* A file's name without its suffix, from which to suggest another. */
char *ts_dialogs_dup_stem (const char *name);

/* Not yet shown, and with no responses. */
AdwMessageDialog *ts_dialogs_new_message (GtkWidget *parent, const char *heading, const char *body);

/* Plain text. The first response is the way out, and does not call @func. */
void ts_dialogs_ask (GtkWidget *parent, const char *heading, const char *body,
                     const TsResponse *responses, TsAnswerFunc func);

/* Plain text, in the window that holds @widget. */
void ts_dialogs_toast (GtkWidget *widget, const char *text);

/* Says what went wrong, at more length than a toast has room for. Plain text. */
void ts_dialogs_tell (GtkWidget *parent, const char *heading, const char *body);
