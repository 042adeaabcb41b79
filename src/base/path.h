/* File names, read as the system reads them. */

#pragma once

/* @path made absolute, from @folder or, if that is NULL, the current one. Unlike in
 * g_canonicalize_filename() and GFile, “..” from a linked folder leads to the parent of the real
 * one. Other links are left as they are. */
char *ts_path_resolve (const char *path, const char *folder);
