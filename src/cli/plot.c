#include "analysis/boundary/slice.h"
#include "analysis/evaluate/consequences.h"
#include "base/output.h"
#include "cli/command.h"
#include "cli/inquiry.h"
#include "cli/plot-training.h"
#include "model/file/scored-data.h"
#include "plot/boundary/boundary.h"
#include "plot/cost/cost.h"
#include "plot/evaluate/views.h"
#include "plot/explain/effect.h"
#include "plot/image.h"
#include "plot/inside/space.h"
#include "plot/inside/terms.h"
#include "plot/network/network.h"
#include "plot/pictures/sheet.h"
#include "plot/training/charts.h"
#include "plot/training/surface.h"
#include "run/saved-run.h"

#include <glib/gi18n.h>

#define SMALLEST_SIDE 200
#define LARGEST_SIDE 4000

typedef struct
{
  char *view;
  char *path;
  char *column, *of;
  int width, height;
  gboolean dark;
  gboolean logarithmic;
  gboolean turned;
  char *weights;

  const char *title;
  const char *model_path;
  int run_number;
  TsStoredRun *stored;
  TsSource *source;
  TsDataset *dataset;
  gboolean trained_on;
} Request;

typedef struct
{
  const char *name;
  gboolean (*save) (const Request *request, GError **error);
  const char *title;
} View;

typedef struct
{
  TsPlotFunc draw;
  gpointer data;
  const char *caption; /* may be NULL */
} Figure;

static void
clear_request (Request *request)
{
  g_clear_pointer (&request->dataset, ts_dataset_unref);
  g_clear_pointer (&request->source, ts_source_unref);
  g_clear_pointer (&request->stored, ts_stored_run_free);
  g_free (request->weights);
  g_free (request->view);
  g_free (request->path);
  g_free (request->column);
  g_free (request->of);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static gboolean
save (const Request *request, Figure figure, GError **error)
{
  TsPalette palette = ts_palette_get (request->dark, FALSE);
  TsFigure titled = { figure.draw, figure.data, request->title, figure.caption };
  g_autoptr (cairo_surface_t) image = ts_image_draw_for_path (
      ts_figure_draw, &titled, request->width, request->height, &palette, request->path);

  return ts_image_write (image, request->path, error);
}

static gboolean
save_network (const Request *request, GError **error)
{
  g_autoptr (TsPlane) plane = ts_plane_new_default (request->dataset);
  g_autoptr (TsFolding) folding = ts_folding_new (request->stored->model, NULL);
  g_autoptr (TsPictureLayout) layout =
      ts_picture_layout_new (folding->model->encoder, request->dataset, request->turned);
  g_autoptr (TsPortrait) portrait =
      ts_portrait_new (folding, layout, request->dataset, plane, NULL);

  return save (request, (Figure){ ts_network_plot_draw, portrait }, error);
}

static gboolean
save_cost (const Request *request, GError **error)
{
  g_autoptr (TsSnapshot) snapshot = ts_snapshot_new_from_stored (request->stored, error);
  TsCostPlot plot = { .snapshot = snapshot, .logarithmic = request->logarithmic };

  return snapshot != NULL && save (request, (Figure){ ts_cost_plot_draw, &plot }, error);
}

static gboolean
save_rate (const Request *request, GError **error)
{
  g_autoptr (TsSnapshot) snapshot = ts_snapshot_new_from_stored (request->stored, error);
  g_autoptr (TsChart) chart =
      snapshot != NULL ? ts_chart_new_rate (&(TsCostPlot){ snapshot }) : NULL;

  return chart != NULL && save (request, (Figure){ ts_chart_draw, chart }, error);
}

static gboolean
save_gradients (const Request *request, GError **error)
{
  g_autoptr (TsChart) chart = ts_plot_chart_gradients (request->stored, request->dataset, error);

  return chart != NULL && save (request, (Figure){ ts_chart_draw, chart }, error);
}

static gboolean
save_surface (const Request *request, GError **error)
{
  g_autoptr (TsSurface) surface = ts_plot_survey_surface (
      request->model_path, request->run_number, request->dataset, request->weights, error);
  g_autofree char *caption = surface != NULL ? ts_surface_dup_caption (surface) : NULL;

  return surface != NULL
         && save (
             request,
             (Figure){ ts_surface_plot_draw, &(TsSurfacePlot){ surface, G_MAXINT64 }, caption },
             error);
}

/* A caption, so that training rows cannot pass for held-out ones. */
static const char *
name_rows (const Request *request, TsPart part)
{
  if (request->dataset->data == NULL)
    return request->trained_on ? _ ("All rows, training rows included") : request->source->title;
  return ts_consequences_name_rows (part);
}

static gboolean
save_boundary (const Request *request, GError **error)
{
  g_autoptr (TsPlane) plane = ts_plane_new_default (request->dataset);
  g_autoptr (TsBoundary) boundary =
      ts_boundary_new (plane, request->stored->model, 0, TS_DETAIL_FINE, NULL);
  const char *caption = request->dataset->data == NULL ? name_rows (request, TS_PART_TEST) : NULL;
  g_autoptr (TsPlane) better = ts_slice_find_better (boundary, request->stored->model, NULL);

  if (better != NULL)
    {
      ts_boundary_unref (boundary);
      boundary = ts_boundary_new (better, request->stored->model, 0, TS_DETAIL_FINE, NULL);
    }
  return save (request, (Figure){ ts_boundary_plot_draw, &(TsBoundaryPlot){ boundary }, caption },
               error);
}

static gboolean
save_units (const Request *request, GError **error)
{
  g_autoptr (TsPlane) plane = ts_plane_new_default (request->dataset);
  g_autoptr (TsTerms) terms = NULL;

  if (!ts_terms_apply (request->stored->model))
    return ts_command_refuse (
        error, _ ("This view needs one numeric input, a hidden layer and one output."));

  terms = ts_terms_new (plane, request->stored->model);
  return save (request, (Figure){ ts_terms_plot_draw, &(TsTermsPlot){ terms } }, error);
}

static gboolean
save_space (const Request *request, GError **error)
{
  g_autoptr (TsPlane) plane = ts_plane_new_default (request->dataset);
  g_autoptr (TsSpace) space = NULL;

  if (!ts_space_applies (request->stored->model))
    return ts_command_refuse (error, _ ("This view needs two inputs or more, and a hidden layer."));

  space = ts_space_new (plane, request->stored->model, 0, NULL);
  return save (request,
               (Figure){ ts_space_plot_draw, &(TsSpacePlot){ space, .side_by_side = TRUE } },
               error);
}

static gboolean
save_evaluation (const Request *request, GError **error)
{
  const TsEvaluationView *view = ts_evaluation_view_find (request->view);
  TsModel *model = request->stored->model;
  g_autoptr (TsEvaluation) evaluation = NULL;
  TsEvaluationPlot plot = { NULL };

  if (model->encoder->task == TS_TASK_REGRESS
      && !ts_inquiry_find_answer (model, request->of, &plot.target, error))
    return FALSE;

  plot.target = plot.target == TS_ANY_ANSWER ? 0 : plot.target;
  plot.evaluation = evaluation = ts_evaluation_new (
      model, request->dataset, ts_evaluation_choose_part (request->dataset), NULL);
  if (!view->applies (&plot))
    return ts_command_refuse (error, _ (view->needs));
  return save (request,
               (Figure){ view->draw, &plot,
                         name_rows (request, ts_evaluation_view_get_part (view, evaluation)) },
               error);
}

/* A classifier's mistakes. Any other model has none to single out, and gets the first rows. */
static gboolean
save_pictures (const Request *request, GError **error)
{
  TsDataset *dataset = request->dataset;
  TsPart part = ts_evaluation_choose_part (dataset);
  g_autoptr (TsPictureLayout) layout =
      ts_picture_layout_new (dataset->encoder, dataset, request->turned);
  g_autoptr (TsAlbum) album = NULL;
  g_autofree char *caption = NULL;

  if (layout == NULL)
    return ts_command_refuse (error, _ ("The rows of this data are not pictures."));

  album = dataset->labels != NULL
              ? ts_album_new_mistakes (request->stored->model, dataset, part, NULL)
              : ts_album_new (dataset);
  caption = album->has_verdicts ? g_strjoin (" · ", name_rows (request, part), album->summary, NULL)
                                : g_strdup (album->summary);
  return save (request, (Figure){ ts_sheet_draw_figure, &(TsSheet){ album, layout }, caption },
               error);
}

static gboolean
save_effect (const Request *request, GError **error)
{
  const TsModel *model = request->stored->model;
  g_autoptr (TsCrowd) crowd = ts_crowd_new_for_dataset (request->dataset);
  g_autoptr (TsColumnEffect) effect = NULL;
  int input, answer;

  if (!ts_inquiry_find_input (model->encoder, request->column, &input, error)
      || !ts_inquiry_find_answer (model, request->of, &answer, error))
    return FALSE;

  effect = ts_column_effect_new (model, crowd, input, answer, NULL, NULL);
  return save (request, (Figure){ ts_effect_plot_draw, effect, model->encoder->inputs[input].name },
               error);
}

static const View views[] = {
  { "network", save_network, N_ ("Network") },
  { "cost", save_cost, N_ ("Cost Curve") },
  { "rate", save_rate, N_ ("Learning Rate") },
  { "gradients", save_gradients, N_ ("Gradients") },
  { "surface", save_surface, N_ ("Cost Surface") },
  { "boundary", save_boundary, N_ ("Decision Boundary") },
  { "units", save_units, N_ ("Sum of Units") },
  { "space", save_space, N_ ("Bending Space") },
  { "effect", save_effect, N_ ("Effect") },
  { "pictures", save_pictures, N_ ("Pictures") },
};

/* Stands for each of ts_evaluation_views. */
static const View evaluation_view = { .save = save_evaluation };

static gboolean
check_picture (Request *request, const char *title, GError **error)
{
  request->title = _ (title);
  if (MIN (request->width, request->height) < SMALLEST_SIDE
      || MAX (request->width, request->height) > LARGEST_SIDE)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("The width and height must be from %d to %d."), SMALLEST_SIDE, LARGEST_SIDE);
      return FALSE;
    }

  return ts_command_require_file (request->path, error)
         && ts_image_check_path (request->path, error);
}

static char *
list_views (void)
{
  GString *names = g_string_new (views[0].name);

  for (gsize i = 1; i < G_N_ELEMENTS (views); i++)
    g_string_append_printf (names, ", %s", views[i].name);
  for (const TsEvaluationView *view = ts_evaluation_views; view->name != NULL; view++)
    g_string_append_printf (names, ", %s", view->name);
  return g_string_free (names, FALSE);
}

static const View *
choose_view (Request *request, GError **error)
{
  const TsEvaluationView *scored = ts_evaluation_view_find (request->view);
  g_autofree char *names = NULL;

  if (scored != NULL)
    return check_picture (request, scored->title, error) ? &evaluation_view : NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    if (g_strcmp0 (request->view, views[i].name) == 0)
      return check_picture (request, views[i].title, error) ? &views[i] : NULL;

  names = list_views ();
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("--view must be one of: %s."),
               names);
  return NULL;
}

static gboolean
load_dataset (Request *request, const TsDataOptions *options, GError **error)
{
  request->dataset =
      ts_scored_data_load (request->stored, request->source, options, &request->trained_on, error);
  if (request->dataset != NULL)
    ts_print_warnings (request->dataset->warnings);
  return request->dataset != NULL;
}

/* The curves of the cost and the rate are all in the model file. */
static gboolean
plot (Request *request, const char *model_path, const TsOptions *options, GError **error)
{
  const View *view = choose_view (request, error);

  if (view == NULL || !ts_output_check_distinct (request->path, model_path, error)
      || !ts_output_check_distinct (request->path, request->source->location, error)
      || !ts_output_check_writable (request->path, error))
    return FALSE;

  request->model_path = model_path;
  request->run_number = options->run;
  request->stored = ts_stored_run_read (model_path, options->run, error);
  return request->stored != NULL
         && ts_stored_run_overlay (request->stored, &options->decision, error)
         && (view->save == save_cost || view->save == save_rate
             || load_dataset (request, &options->data, error))
         && view->save (request, error);
}

TsExit
ts_command_plot (int argc, char **argv)
{
  g_auto (Request) request = { .width = TS_FIGURE_WIDTH, .height = TS_FIGURE_HEIGHT };
  g_autofree char *names = list_views ();
  g_autofree char *view_help = g_strdup_printf (_ ("What to draw: %s"), names);
  const GOptionEntry entries[] = {
    { "view", 0, 0, G_OPTION_ARG_STRING, &request.view, view_help, "VIEW" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request.path,
      N_ ("The picture to write: .png, .svg or .pdf"), "FILE" },
    { "column", 0, 0, G_OPTION_ARG_FILENAME, &request.column,
      N_ ("The column whose effect to show"), "NAME" },
    { "of", 0, 0, G_OPTION_ARG_FILENAME, &request.of, N_ ("The class or target to explain"),
      "NAME" },
    { "width", 0, 0, G_OPTION_ARG_INT, &request.width,
      N_ ("The width in points; a PNG has two pixels to each"), "N" },
    { "height", 0, 0, G_OPTION_ARG_INT, &request.height, N_ ("The height in points"), "N" },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &request.dark, N_ ("Draw on a dark background") },
    { "log", 0, 0, G_OPTION_ARG_NONE, &request.logarithmic,
      N_ ("Draw the cost on a logarithmic scale") },
    { "turn", 0, 0, G_OPTION_ARG_NONE, &request.turned,
      N_ ("Swap the rows and columns of pictures that lie on their side") },
    { "weights", 0, 0, G_OPTION_ARG_STRING, &request.weights,
      N_ ("Draw the surface over these two weights, each as LAYER:UNIT:INPUT"), "A,B" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (TsOptions) options = { 0 };
  g_autoptr (GError) error = NULL;

  if (!ts_command_parse (
          &(TsUsage){ "MODEL DATA", entries, TS_OPTIONS_READING | TS_OPTIONS_DECISION }, argc, argv,
          &options, &error))
    return ts_command_fail (error);

  request.source = ts_source_new (argv[2]);
  return plot (&request, argv[1], &options, &error) ? TS_EXIT_DONE : ts_command_fail (error);
}
