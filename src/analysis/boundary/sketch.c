#include "analysis/boundary/sketch.h"

#include "analysis/boundary/sketch-table.h"

#include <glib/gi18n.h>

/* A sketch is copied and written on the main thread. */
#define MAX_CELLS 30000
#define MAX_CLASSES 20

struct _TsSketch
{
  TsBoundary *canvas;
  TsData *origin; /* NULL for a blank canvas */
  TsSketchTable table;
  GPtrArray *classes; /* ends in NULL */
  GPtrArray *states;  /* after each stroke, the first being the origin: arrays of table rows */
  guint state;        /* the one shown */
  GPtrArray *stroke;  /* the rows while a stroke is under way, else NULL */
  GPtrArray *sources; /* for each state; NULL where there is nothing to learn */
};

static gboolean
is_continuous (const TsPlaneAxis *axis)
{
  return axis->levels == NULL && !axis->scattered;
}

static gboolean
is_too_large (const TsPlane *plane)
{
  const TsData *data = plane->dataset->data;

  return ts_table_count_rows (data->table) * data->n_columns > MAX_CELLS
         || plane->n_points < plane->dataset->n_rows || data->n_classes > MAX_CLASSES;
}

const char *
ts_sketch_find_obstacle (const TsSketch *sketch, const TsBoundary *canvas)
{
  const TsPlane *plane = canvas->plane;
  const TsData *data = plane != NULL ? plane->dataset->data : NULL;

  if (plane == NULL)
    return NULL;
  if (data == NULL || data->n_targets > 1)
    return _ ("Points can be drawn only where there is one column to predict");
  if (sketch == NULL && is_too_large (plane))
    return _ ("This table is too large to edit by hand");
  if (plane->components != NULL || !is_continuous (&canvas->axes[0])
      || !is_continuous (&canvas->axes[1]))
    return _ ("Points can be drawn only where the axes are columns of measurements");
  return NULL;
}

static GPtrArray *
get_rows (const TsSketch *sketch)
{
  return sketch->stroke != NULL ? sketch->stroke
                                : g_ptr_array_index (sketch->states, sketch->state);
}

/* The rows stay the table's. */
static GPtrArray *
copy_rows (GPtrArray *rows)
{
  GPtrArray *copy = g_ptr_array_sized_new (rows->len);

  g_ptr_array_extend (copy, rows, NULL, NULL);
  return copy;
}

static const char *
get_answer (const TsSketch *sketch, guint row)
{
  return ((GStrv) g_ptr_array_index (get_rows (sketch), row))[sketch->table.target];
}

static int
find_class (const TsSketch *sketch, const char *name)
{
  guint index;

  return g_ptr_array_find_with_equal_func (sketch->classes, name, g_str_equal, &index) ? (int) index
                                                                                       : -1;
}

static void
free_source (gpointer source)
{
  if (source != NULL)
    ts_source_unref (source);
}

TsSketch *
ts_sketch_new (TsBoundary *canvas)
{
  const TsDataset *dataset = canvas->plane != NULL ? canvas->plane->dataset : NULL;
  TsSketch *sketch = g_atomic_rc_box_new0 (TsSketch);

  ts_sketch_table_init (&sketch->table, dataset);
  sketch->classes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  sketch->states = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  sketch->sources = g_ptr_array_new_with_free_func (free_source);
  g_ptr_array_add (sketch->states, copy_rows (sketch->table.rows));
  g_ptr_array_add (sketch->sources, dataset != NULL ? ts_source_ref (dataset->data->source) : NULL);
  sketch->origin = dataset != NULL ? ts_data_ref (dataset->data) : NULL;
  ts_sketch_set_canvas (sketch, canvas);
  return sketch;
}

static void
clear_sketch (TsSketch *sketch)
{
  ts_boundary_unref (sketch->canvas);
  g_clear_pointer (&sketch->origin, ts_data_unref);
  g_clear_pointer (&sketch->stroke, g_ptr_array_unref);
  g_ptr_array_unref (sketch->classes);
  g_ptr_array_unref (sketch->states);
  g_ptr_array_unref (sketch->sources);
  ts_sketch_table_clear (&sketch->table);
}

TS_DEFINE_COUNTED (TsSketch, ts_sketch, clear_sketch)

void
ts_sketch_set_canvas (TsSketch *sketch, TsBoundary *canvas)
{
  ts_boundary_ref (canvas);
  g_clear_pointer (&sketch->canvas, ts_boundary_unref);
  sketch->canvas = canvas;

  /* A class's place gives its colour, so the canvas's keep theirs. */
  for (int i = 0; canvas->classes != NULL && canvas->classes[i] != NULL; i++)
    {
      int place = find_class (sketch, canvas->classes[i]);

      if (place == i)
        continue;
      if (place > i)
        g_ptr_array_remove_index (sketch->classes, place);
      g_ptr_array_insert (sketch->classes, i, g_strdup (canvas->classes[i]));
    }
}

void
ts_sketch_pin_plane (const TsSketch *sketch, TsPlaneChoice *choice)
{
  const TsBoundary *canvas = sketch->canvas;

  choice->kind = TS_PLANE_COLUMNS;
  choice->answers = canvas->scale.range;
  for (int axis = 0; axis < 2; axis++)
    {
      choice->inputs[axis] = canvas->axes[axis].input;
      choice->ranges[axis] = canvas->axes[axis].range;
    }
}

const char *const *
ts_sketch_get_classes (const TsSketch *sketch)
{
  return sketch->canvas->classes != NULL ? (const char *const *) sketch->classes->pdata : NULL;
}

/* Carries on from @last where it is a number or a letter, so that the new class sorts after it. */
static char *
suggest_class (const char *last, int step)
{
  gint64 number;

  if (g_ascii_string_to_signed (last, 10, G_MININT, G_MAXINT, &number, NULL))
    return g_strdup_printf ("%" G_GINT64_FORMAT, number + step);
  if (g_ascii_isalpha (last[0]) && last[1] == '\0' && g_ascii_isalpha (last[0] + step))
    return g_strdup_printf ("%c", last[0] + step);

  /* Translators: the name of a class that was added by hand. */
  return g_strdup_printf (_ ("new %d"), step);
}

int
ts_sketch_add_class (TsSketch *sketch)
{
  GPtrArray *classes = sketch->classes;

  for (int step = 1; classes->len < MAX_CLASSES; step++)
    {
      char *name = suggest_class (g_ptr_array_index (classes, classes->len - 1), step);

      if (find_class (sketch, name) < 0)
        {
          g_ptr_array_add (classes, name);
          return (int) classes->len - 1;
        }
      g_free (name);
    }
  return -1;
}

static GPtrArray *
change_rows (TsSketch *sketch)
{
  if (sketch->stroke == NULL)
    sketch->stroke = copy_rows (get_rows (sketch));
  return sketch->stroke;
}

void
ts_sketch_add (TsSketch *sketch, TsSpot spot, const char *answer)
{
  const TsBoundary *canvas = sketch->canvas;
  g_autofree char *height = NULL;

  if (ts_boundary_is_fitted_curve (canvas))
    height = ts_plane_axis_format (&canvas->axes[1], spot.y);
  g_ptr_array_add (
      change_rows (sketch),
      ts_sketch_table_add_row (&sketch->table, canvas, spot, height != NULL ? height : answer));
}

/* FALSE for a row that has no answer, and so no point. */
static gboolean
read_point (const TsSketch *sketch, guint row, TsPoint *point)
{
  const TsBoundary *canvas = sketch->canvas;
  GStrv cells = g_ptr_array_index (get_rows (sketch), row);
  const char *answer = get_answer (sketch, row);

  *point = (TsPoint){ .row = TS_POINT_UNKNOWN };
  if (canvas->classes != NULL)
    point->truth.label = find_class (sketch, answer);
  else
    point->truth.level =
        ts_range_get_fraction (&canvas->scale.range, g_ascii_strtod (answer, NULL));

  point->spot.x = ts_sketch_table_locate (cells, canvas, 0);
  point->spot.y = ts_boundary_has_one_input (canvas) ? ts_boundary_get_height (canvas, point->truth)
                                                     : ts_sketch_table_locate (cells, canvas, 1);
  return *answer != '\0' && point->truth.label >= 0;
}

void
ts_sketch_erase (TsSketch *sketch, TsSpot spot, TsSpot reach)
{
  /* Points that ride on curves have no height of their own. */
  if (ts_boundary_has_one_input (sketch->canvas) && sketch->canvas->n_curves > 1)
    reach.y = G_MAXFLOAT;

  for (guint row = get_rows (sketch)->len; row-- > 0;)
    {
      TsPoint point;

      if (read_point (sketch, row, &point) && ts_spot_measure (point.spot, spot, reach) <= 1)
        g_ptr_array_remove_index (change_rows (sketch), row);
    }
}

void
ts_sketch_erase_all (TsSketch *sketch)
{
  if (get_rows (sketch)->len > 0)
    g_ptr_array_set_size (change_rows (sketch), 0);
}

static gboolean
has_two_answers (const TsSketch *sketch)
{
  const char *first = NULL;
  TsPoint point;

  for (guint row = 0; row < get_rows (sketch)->len; row++)
    if (read_point (sketch, row, &point))
      {
        if (first != NULL && !g_str_equal (first, get_answer (sketch, row)))
          return TRUE;
        first = get_answer (sketch, row);
      }
  return FALSE;
}

static TsSource *
write_source (const TsSketch *sketch)
{
  const TsSource *origin = sketch->origin != NULL ? sketch->origin->source : NULL;
  g_autoptr (GBytes) text = ts_sketch_table_write (&sketch->table, get_rows (sketch));
  g_autofree char *title = NULL;
  TsSource *source;

  if (origin != NULL && origin->kind != TS_SOURCE_TEXT)
    /* Translators: %s is the name of a file or a sample. */
    title = g_strdup_printf (_ ("%s (Edited)"), origin->title);
  else
    title = g_strdup (origin != NULL ? origin->title : _ ("Drawn Points"));

  source = ts_source_new_for_text (title, text);
  source->copies_file =
      origin != NULL
      && (origin->copies_file || origin->kind == TS_SOURCE_FILE || origin->kind == TS_SOURCE_STDIN);
  return source;
}

gboolean
ts_sketch_end_stroke (TsSketch *sketch)
{
  if (sketch->stroke == NULL)
    return FALSE;

  sketch->state = sketch->states->len;
  g_ptr_array_add (sketch->states, g_steal_pointer (&sketch->stroke));
  g_ptr_array_add (sketch->sources, has_two_answers (sketch) ? write_source (sketch) : NULL);
  return TRUE;
}

guint
ts_sketch_get_stroke (const TsSketch *sketch)
{
  return sketch->state;
}

void
ts_sketch_go_to_stroke (TsSketch *sketch, guint stroke)
{
  g_clear_pointer (&sketch->stroke, g_ptr_array_unref);
  sketch->state = stroke;
}

static const TsDataOptions *
get_options (const TsSketch *sketch, guint state)
{
  return state == 0 && sketch->origin != NULL ? &sketch->origin->options : &sketch->table.options;
}

static TsSource *
get_source (const TsSketch *sketch)
{
  return g_ptr_array_index (sketch->sources, sketch->state);
}

TsSource *
ts_sketch_get_source (const TsSketch *sketch, const TsDataOptions **options)
{
  *options = get_options (sketch, sketch->state);
  return get_source (sketch);
}

gboolean
ts_sketch_recognize (TsSketch *sketch, const TsData *data)
{
  guint state;

  if (!g_ptr_array_find (sketch->sources, data->source, &state)
      || !ts_data_options_equal (&data->options, get_options (sketch, state)))
    return FALSE;

  sketch->state = state;
  return TRUE;
}

static gboolean
is_ahead (const TsSketch *sketch)
{
  const TsPlane *plane = sketch->canvas->plane;

  return sketch->stroke != NULL || plane == NULL
         || plane->dataset->data->source != get_source (sketch);
}

/* Points that the canvas knows keep their marks, or those would blink at every stroke. */
static GArray *
list_points (const TsSketch *sketch)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_int64_hash, g_int64_equal);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (TsPoint));
  const GArray *before = sketch->canvas->points;
  TsPoint point;

  G_STATIC_ASSERT (offsetof (TsPoint, spot) == 0 && sizeof (TsSpot) == sizeof (gint64));
  for (guint i = 0; get_source (sketch) != NULL && i < before->len; i++)
    g_hash_table_add (known, &g_array_index (before, TsPoint, i));

  for (guint row = 0; row < get_rows (sketch)->len; row++)
    if (read_point (sketch, row, &point))
      {
        const TsPoint *same = g_hash_table_lookup (known, &point);

        g_array_append_vals (
            points, same != NULL && same->truth.label == point.truth.label ? same : &point, 1);
      }
  return points;
}

TsBoundary *
ts_sketch_preview (const TsSketch *sketch)
{
  if (!is_ahead (sketch))
    return ts_boundary_ref (sketch->canvas);
  return ts_boundary_derive (sketch->canvas, list_points (sketch),
                             g_strdupv ((GStrv) ts_sketch_get_classes (sketch)),
                             get_source (sketch) != NULL);
}
