/* The menu that leaves rows of the Data page out of training, and puts them back. */

#pragma once

#include "app/rows/row-browser.h"

/* Adds it to @browser's bar and to its grid's menu, with the Delete key. */
void ts_leave_out_button_add (TsRowBrowser *browser);
