#include "analysis/boundary/boundary.h"

#include "base/display.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>

static char *
describe_cut (const TsPlane *plane)
{
  const TsEncoder *encoder = plane->dataset->encoder;

  if (plane->layer > 0)
    return g_strdup_printf (_ ("As hidden layer %d sees the points"), plane->layer);
  if (plane->components != NULL)
    return g_strdup_printf (ngettext ("First two principal components of %d input",
                                      "First two principal components of %d inputs",
                                      encoder->n_inputs),
                            encoder->n_inputs);
  if (encoder->n_inputs <= 2)
    return NULL;
  if (plane->choice.held_row > 0)
    return g_strdup_printf (_ ("Other inputs held as in row %zu"), plane->choice.held_row);

  for (int i = 0; i < encoder->n_inputs; i++)
    if (encoder->inputs[i].type == TS_COLUMN_CATEGORICAL && i != plane->axes[0].input
        && i != plane->axes[1].input)
      return g_strdup (_ ("Other inputs at their median or commonest value"));
  return g_strdup (_ ("Other inputs at their median"));
}

GStrv
ts_boundary_list_captions (const TsBoundary *boundary)
{
  const TsPlane *plane = boundary->plane;
  GStrv captions = g_new0 (char *, 3);

  if (plane == NULL)
    return captions;

  captions[0] = describe_cut (plane);
  if (plane->n_points < plane->dataset->n_rows)
    captions[captions[0] != NULL] = g_strdup_printf (
        ngettext ("%'zu of %'zu row shown", "%'zu of %'zu rows shown", plane->dataset->n_rows),
        plane->n_points, plane->dataset->n_rows);
  return captions;
}

static char *
describe_content (const TsBoundary *boundary)
{
  guint n = boundary->points->len, mistakes = 0;

  if (boundary->regions == NULL)
    return g_strdup_printf (ngettext ("%u point.", "%u points.", n), n);
  if (boundary->classes == NULL)
    return g_strdup_printf (
        ngettext ("Predicted %s, with %u point.", "Predicted %s, with %u points.", n),
        boundary->scale.title, n);

  for (guint i = 0; i < n; i++)
    mistakes += g_array_index (boundary->points, TsPoint, i).mistaken;
  return g_strdup_printf (
      ngettext ("%u of %u point predicted wrongly.", "%u of %u points predicted wrongly.", n),
      mistakes, n);
}

char *
ts_boundary_summarize (const TsBoundary *boundary)
{
  g_auto (GStrv) captions = ts_boundary_list_captions (boundary);
  g_autofree char *content = describe_content (boundary);
  /* Translators: the titles of a plot's horizontal and vertical axes. */
  g_autofree char *axes =
      g_strdup_printf (_ ("%s across, %s up."), boundary->axes[0].title, boundary->axes[1].title);
  g_autofree char *summary = ts_text_join_sentences (axes, content);
  GString *text = g_string_new (summary);

  for (int i = 0; captions[i] != NULL; i++)
    g_string_append_printf (text, "\n%s", captions[i]);
  return g_string_free (text, FALSE);
}

/* Takes @value. */
static void
add_line (GString *text, const char *name, char *value)
{
  if (text->len > 0)
    g_string_append_c (text, '\n');

  /* Translators: a name and its value, as in "age: 29". */
  g_string_append_printf (text, C_ ("read-out", "%s: %s"), name, value);
  g_free (value);
}

static char *
format_prediction (const TsBoundary *boundary, TsJudgement judgement)
{
  if (boundary->classes == NULL)
    return ts_plane_axis_format (&boundary->scale, judgement.level);
  return g_strdup_printf ("%s (%.0f%%)", boundary->classes[judgement.label],
                          100 * CLAMP (judgement.level, 0, 1));
}

char *
ts_boundary_describe_spot (const TsBoundary *boundary, TsSpot spot)
{
  GString *text = g_string_new (NULL);

  add_line (text, boundary->axes[0].title, ts_plane_axis_format (&boundary->axes[0], spot.x));
  if (!ts_boundary_has_one_input (boundary))
    add_line (text, boundary->axes[1].title, ts_plane_axis_format (&boundary->axes[1], spot.y));
  if (boundary->regions != NULL)
    add_line (text, _ ("Predicted"),
              format_prediction (boundary, ts_regions_look_up (boundary->regions, spot)));
  return g_string_free (text, FALSE);
}

/* A column's value is given as the file has it. */
static char *
format_coordinate (const TsDataset *dataset, gsize row, const TsPlaneAxis *axis, double fraction)
{
  g_autofree double *record = g_new (double, dataset->encoder->n_inputs);

  if (axis->input < 0 || axis->levels != NULL)
    return ts_plane_axis_format (axis, fraction);

  ts_dataset_read_record (dataset, row, record);
  if (isnan (record[axis->input]))
    return g_strdup (_ ("(missing)"));
  return ts_display_number (record[axis->input], 10);
}

static char *
format_truth (const TsBoundary *boundary, const TsPoint *point)
{
  if (boundary->classes != NULL)
    return g_strdup (boundary->classes[point->truth.label]);
  return ts_display_number (
      ts_dataset_get_target (boundary->plane->dataset, point->row, boundary->target), 10);
}

char *
ts_boundary_describe_point (const TsBoundary *boundary, const TsPoint *point)
{
  const TsDataset *dataset = boundary->plane->dataset;
  GString *text = g_string_new (NULL);

  /* Translators: a row's number, and its part of the data: Training, Validation or Test. */
  g_string_printf (text, _ ("Row %u · %s"), dataset->table_rows[point->row] + 1,
                   ts_part_get_label (ts_dataset_get_part (dataset, point->row)));
  add_line (text, boundary->axes[0].title,
            format_coordinate (dataset, point->row, &boundary->axes[0], point->spot.x));
  if (!ts_boundary_has_one_input (boundary))
    add_line (text, boundary->axes[1].title,
              format_coordinate (dataset, point->row, &boundary->axes[1], point->spot.y));
  add_line (text, _ ("Actual"), format_truth (boundary, point));
  if (boundary->regions != NULL)
    add_line (text, _ ("Predicted"), format_prediction (boundary, point->predicted));
  return g_string_free (text, FALSE);
}

const char *
ts_boundary_get_title (const TsBoundary *boundary)
{
  if (boundary == NULL || boundary->classes != NULL)
    return _ ("Decision Boundary");
  return ts_boundary_has_one_input (boundary) ? _ ("Fitted Curve") : _ ("Fitted Surface");
}
