/* Fits a network with no hidden layer to its optimum: ridge regression, or logistic regression with
 * the same penalty. It lowers the rows' summed loss plus half the sum of the squared weights. */

#pragma once

#include "base/job.h"
#include "engine/network.h"
#include "engine/objective.h"

/* The parameters of @network, whose one layer is linear, sigmoid or softmax. They are the same
 * whatever the number of threads. NULL if @job is cancelled, or memory is short. */
float *ts_linear_fit (const TsNetwork *network, const TsRows *rows, TsJob *job);
