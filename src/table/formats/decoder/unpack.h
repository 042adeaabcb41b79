/* The files inside zip and tar archives, and what gzip, bzip2 and xz have packed. */

#pragma once

#include "table/formats/decoder/emit.h"

typedef struct _TsUnpacker TsUnpacker;

/* @file must outlive it. */
TsUnpacker *ts_unpacker_new (GBytes *file, GError **error);
void ts_unpacker_free (TsUnpacker *unpacker);

/* Moves to the next file. @name is NULL after the last, and empty if there is no archive. */
gboolean ts_unpacker_next (TsUnpacker *unpacker, const char **name, GError **error);

/* Some more of that file, until @size is 0. Fails early if the whole would not fit in memory. */
gboolean ts_unpacker_read (TsUnpacker *unpacker, const char **bytes, gsize *size, GError **error);

/* Commands of main.c. */
gboolean ts_decode_members (GBytes *file, const char *unused, FILE *out, GError **error);
gboolean ts_decode_member (GBytes *file, const char *number, FILE *out, GError **error);
gboolean ts_decode_npz (GBytes *file, const char *unused, FILE *out, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TsUnpacker, ts_unpacker_free)
