#include "table/formats/csv/csv.h"

#include "base/parallel.h"
#include "table/formats/csv/decimal.h"
#include "table/formats/csv/parser.h"

#include <glib/gi18n.h>

/* A stream parses this many chunks ahead, while its caller works on earlier rows. */
#define CHUNKS_AHEAD 3

/* One chunk on its way to becoming a block, or an error. */
typedef struct
{
  const TsCsvChunker *chunker;
  TsCsvChunk chunk;
  TsParallelCall *call;
  gboolean done;
  TsBlock *block;
  gsize repeated_header;
  GError *error;
} Parsing;

typedef struct
{
  GMutex mutex; /* guards the rest while several threads read a whole table */
  TsCsvChunker chunker;
  GQueue parsings;  /* in the file's order, so the earliest fault wins whichever is found first */
  gboolean stopped; /* by a fault, so no more chunks are cut */
  GError *error;
  gsize line;            /* on which the latest block begins */
  gsize repeated_header; /* the first line that was left out for being one, or 0 */
  gboolean warned_of_repeat;
  TsDecimals decimals;
} Csv;

static void
free_parsing (gpointer data)
{
  Parsing *parsing = data;

  g_clear_pointer (&parsing->call, ts_parallel_finish);
  g_clear_pointer (&parsing->block, ts_block_free);
  g_clear_error (&parsing->error);
  if (parsing->chunk.text != NULL)
    g_string_free (parsing->chunk.text, TRUE);
  g_free (parsing);
}

static void
free_csv (gpointer data)
{
  Csv *csv = data;

  g_queue_clear_full (&csv->parsings, free_parsing);
  ts_csv_chunker_clear (&csv->chunker);
  ts_decimals_clear (&csv->decimals);
  g_clear_error (&csv->error);
  g_mutex_clear (&csv->mutex);
  g_free (csv);
}

static gboolean
open_csv (TsReader *reader, const TsDataOptions *options, GError **error)
{
  Csv *csv = reader->state = g_new0 (Csv, 1);
  const TsLayout *layout = &csv->chunker.layout;
  g_autofree const char **names = NULL;
  g_autofree char *lines = NULL;

  g_mutex_init (&csv->mutex);
  if (!ts_csv_chunker_init (&csv->chunker, reader, options, error))
    return FALSE;
  names = g_memdup2 (layout->header, layout->width * sizeof (char *));
  /* NumPy writes its header as a comment. */
  if (names != NULL && g_str_has_prefix (names[0], "# ") && !g_str_has_prefix (names[0], "# of "))
    names[0] += 2;
  if ((reader->builder = ts_table_builder_new (layout->width, names, options, error)) == NULL)
    return FALSE;
  lines = g_strdup_printf ("%zu", layout->lines_above);
  ts_table_builder_note_option (reader->builder, TS_DATA_OPTION_SKIP, lines);
  ts_table_builder_note_option (reader->builder, TS_DATA_OPTION_HEADER,
                                names != NULL ? "yes" : "no");
  ts_table_builder_note_option (
      reader->builder, TS_DATA_OPTION_SEPARATOR,
      layout->separator == TS_WIDE_COMMA ? "，" : (char[]){ layout->separator, 0 });
  ts_decimals_init (&csv->decimals, layout->width,
                    layout->separator == TS_WIDE_COMMA ? ',' : layout->separator,
                    csv->chunker.vocabulary.decimal_mark);
  return TRUE;
}

static gboolean
has_chunks (const Csv *csv)
{
  return !csv->stopped && !csv->chunker.finished;
}

/* Takes over @buffer, for the chunk's text. */
static Parsing *
cut_chunk (Csv *csv, GString *buffer)
{
  Parsing *parsing = g_new (Parsing, 1);

  *parsing = (Parsing){ &csv->chunker, { buffer } };
  csv->stopped |= !ts_csv_chunker_next (&csv->chunker, &parsing->chunk, &parsing->error);
  g_queue_push_tail (&csv->parsings, parsing);
  return parsing;
}

static void
parse (gpointer data)
{
  Parsing *parsing = data;

  if (parsing->error == NULL)
    parsing->block = ts_csv_parse (parsing->chunker, &parsing->chunk, &parsing->repeated_header,
                                   &parsing->error);
}

/* Gives the earliest chunk's block to the builder, or else sets the error. */
static void
take_block (TsReader *reader)
{
  Csv *csv = reader->state;
  Parsing *parsing = g_queue_pop_head (&csv->parsings);

  g_clear_pointer (&parsing->call, ts_parallel_finish);
  csv->line = parsing->chunk.line;
  if (csv->repeated_header == 0)
    csv->repeated_header = parsing->repeated_header;
  csv->error = g_steal_pointer (&parsing->error);
  if (csv->error == NULL
      && ts_table_builder_add_block (reader->builder, g_steal_pointer (&parsing->block),
                                     &csv->error)
      && !reader->streaming)
    ts_job_report (reader->job, TS_READING_SHARE * ts_input_text_get_progress (reader->input),
                   &csv->error);
  csv->stopped |= csv->error != NULL;
  free_parsing (parsing);
}

/* Each thread runs this. They take turns to cut chunks, and parse them at the same time. */
static void
read_to_end (gsize thread, gpointer data)
{
  TsReader *reader = data;
  Csv *csv = reader->state;
  g_autoptr (GString) buffer = g_string_new (NULL);

  g_mutex_lock (&csv->mutex);
  while (has_chunks (csv))
    {
      Parsing *parsing = cut_chunk (csv, buffer);

      g_mutex_unlock (&csv->mutex);
      parse (parsing);
      g_mutex_lock (&csv->mutex);
      parsing->chunk.text = NULL; /* this thread uses the buffer again */
      parsing->done = TRUE;
      while (csv->error == NULL && (parsing = g_queue_peek_head (&csv->parsings)) != NULL
             && parsing->done)
        take_block (reader);
    }
  g_mutex_unlock (&csv->mutex);
}

static void
read_one_block (TsReader *reader)
{
  Csv *csv = reader->state;

  while (csv->parsings.length < CHUNKS_AHEAD && has_chunks (csv))
    {
      Parsing *parsing = cut_chunk (csv, g_string_new (NULL));

      if (has_chunks (csv))
        parsing->call = ts_parallel_start (parse, parsing);
      else
        parse (parsing);
    }
  take_block (reader);
}

static void
pass_on_warnings (TsReader *reader)
{
  Csv *csv = reader->state;
  TsWarnings *remarks = csv->chunker.layout.remarks;

  /* The builder takes over their texts. */
  for (guint i = 0; i < remarks->n; i++)
    ts_table_builder_warn (reader->builder, remarks->items[i].remedy, remarks->items[i].text);
  remarks->n = 0;
  if (csv->repeated_header > 0 && !csv->warned_of_repeat)
    ts_table_builder_warn (
        reader->builder, TS_NO_REMEDY,
        g_strdup_printf (_ ("Line %zu repeats the header. It was left out, as were any others "
                            "like it."),
                         csv->repeated_header));
  csv->warned_of_repeat = csv->repeated_header > 0;
  if (reader->finished && csv->decimals.guess != NULL)
    ts_table_builder_warn (reader->builder, TS_REMEDY ("decimal"),
                           g_steal_pointer (&csv->decimals.guess));
}

static gboolean
read_csv (TsReader *reader, GError **error)
{
  Csv *csv = reader->state;

  if (!reader->streaming)
    ts_parallel_run (ts_input_text_is_finished (reader->input) ? 1 : ts_parallel_count_threads (),
                     read_to_end, reader, NULL, 0, 0, NULL);
  else if (csv->error == NULL)
    read_one_block (reader);
  if (csv->error != NULL
      || !ts_decimals_settle (&csv->decimals, reader->builder, reader->marks, csv->line,
                              &csv->error))
    {
      g_propagate_error (error, g_error_copy (csv->error));
      return FALSE;
    }
  reader->finished = csv->chunker.finished && csv->parsings.length == 0;
  pass_on_warnings (reader);
  return TRUE;
}

const TsFormat ts_format_csv = { NULL, open_csv, read_csv, free_csv };
