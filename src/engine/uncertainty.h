/* How much a score owes to the luck of which rows were drawn. Everything is at 95%.
 *
 * Rows of one cluster may be alike, so only the clusters are taken to be independent. @clusters has
 * a number for each row, all of them within @n of each other; NULL leaves each row alone. */

#pragma once

#include <glib.h>

/* NAN where there is too little to tell. */
typedef struct
{
  double low, high;
} TsInterval;

/* The value of Student's t that 2.5% lie above. */
double ts_student_get_bound (gsize degrees);

/* Of the share of rows that are right, where @errors is 1 for a wrong one and 0 for the others, and
 * @n_more_wrong are not listed. It is Wilson's, for as many independent rows as the clusters are
 * worth. */
TsInterval ts_interval_of_accuracy (const double *errors, const guint32 *clusters, gsize n,
                                    gsize n_more_wrong);

/* Of the mean R² of @n_targets, given each row's @actual values and squared @errors. It comes from
 * leaving out one cluster at a time, on the scale of ln(1 − R²). */
TsInterval ts_interval_of_r2 (const double *actual, const double *errors, int n_targets,
                              const guint32 *clusters, gsize n);

/* The chance of @differences summing to as much either way, if each cluster's sum were as likely to
 * have the other sign. For differences of ±1 and 0 this is McNemar's exact test. */
double ts_sign_flip_test (const double *differences, const guint32 *clusters, gsize n);
