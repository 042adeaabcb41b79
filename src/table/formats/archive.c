#include "table/formats/archive.h"

#include "base/error.h"
#include "table/formats/arrays/arrays.h"
#include "table/formats/arrays/idx.h"
#include "table/formats/refusals.h"
#include "table/formats/workbook.h"

/* An archive can be made to hold itself. */
#define MAX_DEPTH 3
#define MAX_TRIES 20

typedef struct
{
  GBytes *file;
  GStrv members;
  GPtrArray *tables; /* the members that may be tables, and then NULL */
} Archive;

static gboolean
recognise (const GString *start)
{
  return g_str_has_prefix (start->str, "PK\3\4") || g_str_has_prefix (start->str, "\x1f\x8b")
         || g_str_has_prefix (start->str, "\3757zXZ") || ts_start_has (start, 257, "ustar\0", 6)
         || ts_start_has (start, 257, "ustar  \0", 8)
         || (g_str_has_prefix (start->str, "BZh") && ts_start_has (start, 4, "1AY&SY", 6));
}

static gboolean
may_be_table (const char *name)
{
  return !g_regex_match_simple (
      "(^|/)(__MACOSX/|\\.[^./]|~\\$|(read_?me|licen[cs]e|copying)[^/]*$|index$)"
      "|\\.(names|info|md|rst|pdf|docx?|html?|xml|json|png|jpe?g|gif|bmp|py|m|r|ipynb)$",
      name, G_REGEX_CASELESS, 0);
}

/* By the pointer, since two members may have one name. */
static TsDecoding *
start_member (const Archive *archive, const char *member, TsJob *job, GError **error)
{
  g_autofree char *number = NULL;
  int index = 0;

  while (archive->members[index] != member)
    index++;
  number = g_strdup_printf ("%d", index);
  return ts_decoding_start ("member", number, archive->file, job, error);
}

/* MNIST is often passed around as one archive of pictures and labels. */
static gboolean
take_labels (TsReader *reader, const Archive *archive, const char *pictures, GError **error)
{
  g_auto (GStrv) names = ts_idx_name_labels (pictures);

  for (GStrv member = archive->members; *member != NULL && reader->packed_labels == NULL; member++)
    if (g_strv_contains ((const char *const *) names, *member))
      {
        g_autoptr (TsDecoding) decoding = start_member (archive, *member, reader->job, error);
        g_autoptr (GBytes) bytes =
            decoding != NULL
                ? ts_input_read_whole (ts_decoding_get_stream (decoding), reader->job, error)
                : NULL;

        if (bytes == NULL || !ts_decoding_finish (decoding, reader->job, error))
          return FALSE;
        reader->packed_labels = ts_source_new_for_text (*member, bytes);
      }
  return TRUE;
}

static gboolean
open_member (TsReader *reader, const Archive *archive, guint index, const TsDataOptions *options,
             GError **error)
{
  const char *member = archive->tables->pdata[index];
  TsDecoding *decoding = start_member (archive, member, reader->job, error);
  gboolean opened;

  if (decoding == NULL || !ts_input_text_replace (reader->input, decoding, TRUE, error))
    return FALSE;
  ts_reader_offer (reader, (const char *const *) archive->tables->pdata, (int) index);
  reader->depth++;
  opened = reader->open (reader, options, error);
  reader->depth--;
  return opened && (!reader->lacks_labels || take_labels (reader, archive, member, error));
}

/* Prose fails in many ways. But a fault in what is named as a table must not be passed over. */
static gboolean
is_no_table (const char *member, const GError *failure)
{
  return failure->domain == TS_DATA_ERROR && failure->code != TS_DATA_ERROR_DAMAGED
         && failure->code != TS_DATA_ERROR_TOO_LARGE
         && (failure->code == TS_DATA_ERROR_NOT_A_TABLE
             || !g_regex_match_simple ("\\.(csv|tsv|data?|tab|arff|xlsx?|mat|np[yz]|h5)$", member,
                                       G_REGEX_CASELESS, 0));
}

static gboolean
open_first_table (TsReader *reader, const Archive *archive, const TsDataOptions *options,
                  GError **error)
{
  guint n = archive->tables->len;

  for (guint i = 0; n > 1 && i < MIN (n, MAX_TRIES); i++)
    {
      g_autoptr (GError) failure = NULL;

      if (open_member (reader, archive, i, options, &failure)
          && ts_table_count_columns (ts_table_builder_peek (reader->builder)) > 1)
        return TRUE;
      if (failure != NULL && !is_no_table (archive->tables->pdata[i], failure))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      ts_reader_forget (reader);
    }
  return open_member (reader, archive, 0, options, error);
}

/* The rows to train on are what is wanted first, but "test" sorts before "train". */
static int
compare_members (gconstpointer a, gconstpointer b)
{
  const char *pattern =
      "(^|[^a-z])(test|t10k|val|valid|validation|submission)([^a-z][^/]*)?$|submission|labels";

  return g_regex_match_simple (pattern, *(char *const *) a, G_REGEX_CASELESS, 0)
         - g_regex_match_simple (pattern, *(char *const *) b, G_REGEX_CASELESS, 0);
}

static gboolean
open_members (TsReader *reader, const Archive *archive, const TsDataOptions *options,
              GError **error)
{
  const char *const *tables = (const char *const *) archive->tables->pdata;
  gboolean is_npz = TRUE;
  int chosen;

  if (g_strv_contains ((const char *const *) archive->members, "xl/workbook.xml"))
    return ts_workbook_open_xlsx (reader, archive->file, options, error);
  if (archive->tables->len == 0 || reader->depth >= MAX_DEPTH
      || g_strv_contains (tables, "mimetype")
      || g_strv_contains ((const char *const *) archive->members, "[Content_Types].xml"))
    return ts_refuse_no_table (error);

  for (guint i = 0; i < archive->tables->len; i++)
    is_npz &= g_str_has_suffix (tables[i], ".npy");
  if (is_npz && memcmp (g_bytes_get_data (archive->file, NULL), "PK", 2) == 0)
    return ts_arrays_open (reader, archive->file, options, error);

  /* With one member, the choice is about what is inside it. */
  if (archive->tables->len == 1 && g_strcmp0 (reader->wanted, tables[0]) == 0)
    reader->wanted = NULL;
  if (archive->tables->len == 1 || reader->wanted == NULL)
    return open_first_table (reader, archive, options, error);
  chosen = ts_find_table (tables, g_steal_pointer (&reader->wanted), error);
  return chosen >= 0 && open_member (reader, archive, chosen, options, error);
}

static gboolean
open_archive (TsReader *reader, const TsDataOptions *options, GError **error)
{
  g_autoptr (GBytes) file = ts_input_text_read_raw (reader->input, reader->job, error);
  g_autoptr (TsDecoding) listing =
      file != NULL ? ts_decoding_start ("members", NULL, file, reader->job, error) : NULL;
  g_autoptr (GPtrArray) tables = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_auto (GStrv) members = NULL;

  if (listing == NULL)
    return FALSE;
  members = ts_decoding_dup_tables (listing);
  for (GStrv member = members; *member != NULL; member++)
    if (may_be_table (*member))
      g_ptr_array_add (tables, *member);
  if (tables->len <= MAX_TRIES)
    g_ptr_array_sort (tables, compare_members);
  return open_members (reader, &(Archive){ file, members, tables }, options, error);
}

const TsFormat ts_format_archive = { recognise, open_archive };
