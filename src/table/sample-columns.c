#include "table/sample-columns.h"

#include <glib/gi18n.h>

static const char *const names[] = {
  NC_ ("column", "class"),
  NC_ ("column", "and"),
  NC_ ("column", "or"),
  NC_ ("column", "not"),
  NC_ ("column", "xor"),
  NC_ ("column", "digit"),
  NC_ ("column", "cylinders"),
  NC_ ("column", "displacement"),
  NC_ ("column", "horsepower"),
  NC_ ("column", "weight"),
  NC_ ("column", "acceleration"),
  NC_ ("column", "model_year"),
  NC_ ("column", "origin"),
  NC_ ("column", "mpg"),
  NC_ ("column", "mean_radius"),
  NC_ ("column", "mean_texture"),
  NC_ ("column", "mean_perimeter"),
  NC_ ("column", "mean_area"),
  NC_ ("column", "mean_smoothness"),
  NC_ ("column", "mean_compactness"),
  NC_ ("column", "mean_concavity"),
  NC_ ("column", "mean_concave_points"),
  NC_ ("column", "mean_symmetry"),
  NC_ ("column", "mean_fractal_dimension"),
  NC_ ("column", "radius_error"),
  NC_ ("column", "texture_error"),
  NC_ ("column", "perimeter_error"),
  NC_ ("column", "area_error"),
  NC_ ("column", "smoothness_error"),
  NC_ ("column", "compactness_error"),
  NC_ ("column", "concavity_error"),
  NC_ ("column", "concave_points_error"),
  NC_ ("column", "symmetry_error"),
  NC_ ("column", "fractal_dimension_error"),
  NC_ ("column", "worst_radius"),
  NC_ ("column", "worst_texture"),
  NC_ ("column", "worst_perimeter"),
  NC_ ("column", "worst_area"),
  NC_ ("column", "worst_smoothness"),
  NC_ ("column", "worst_compactness"),
  NC_ ("column", "worst_concavity"),
  NC_ ("column", "worst_concave_points"),
  NC_ ("column", "worst_symmetry"),
  NC_ ("column", "worst_fractal_dimension"),
  NC_ ("column", "diagnosis"),
  NC_ ("column", "sepal_length_cm"),
  NC_ ("column", "sepal_width_cm"),
  NC_ ("column", "petal_length_cm"),
  NC_ ("column", "petal_width_cm"),
  NC_ ("column", "species"),
  NC_ ("column", "island"),
  NC_ ("column", "bill_length_mm"),
  NC_ ("column", "bill_depth_mm"),
  NC_ ("column", "flipper_length_mm"),
  NC_ ("column", "body_mass_g"),
  NC_ ("column", "sex"),
  NC_ ("column", "year"),
  NC_ ("column", "alcohol"),
  NC_ ("column", "malic_acid"),
  NC_ ("column", "ash"),
  NC_ ("column", "alcalinity_of_ash"),
  NC_ ("column", "magnesium"),
  NC_ ("column", "total_phenols"),
  NC_ ("column", "flavanoids"),
  NC_ ("column", "nonflavanoid_phenols"),
  NC_ ("column", "proanthocyanins"),
  NC_ ("column", "color_intensity"),
  NC_ ("column", "hue"),
  NC_ ("column", "od280_od315_of_diluted_wines"),
  NC_ ("column", "proline"),
  NC_ ("column", "cultivar"),
  NULL,
};

const char *
ts_sample_translate_column (const TsSource *source, const char *name)
{
  for (int i = 0; source != NULL && source->kind == TS_SOURCE_SAMPLE && names[i] != NULL; i++)
    if (g_str_equal (names[i], name))
      {
        const char *translation = g_dpgettext2 (NULL, "column", names[i]);

        return translation != names[i] ? translation : NULL;
      }
  return NULL;
}
