#include "table/formats/input.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "table/samples.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_BYTES (256 * 1024)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

struct _TsInputText
{
  TsSource *source;
  TsJob *job; /* borrowed, and only while opening */
  GInputStream *raw;
  GInputStream *stream; /* @buffered, or a converter over it */
  char *encoding;
  gboolean is_pipe;
  gsize size; /* 0 if unknown */
  gsize position;
  gboolean finished;
  guint64 hash;
  GInputStream *buffered; /* over @raw or @decoding, so that its start can be looked at */
  TsDecoding *decoding;
  gboolean is_encoded; /* what @decoding gives */
  char *raw_fingerprint;
};

static void
refuse_file (const TsSource *source, int code, GError **error)
{
  g_autofree char *name = g_filename_display_name (source->location);
  g_autofree char *shown = ts_text_escape_controls (name);

  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("Cannot open %s: %s."), shown,
               g_strerror (code));
}

static gboolean
open_file (TsInputText *input, GError **error)
{
  gboolean is_stdin = input->source->kind == TS_SOURCE_STDIN;
  /* Opening a FIFO would wait for a writer. Reading it waits instead, and can be cancelled. */
  int fd =
      is_stdin ? STDIN_FILENO : open (input->source->location, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0)
    {
      refuse_file (input->source, errno, error);
      return FALSE;
    }
  input->raw = g_unix_input_stream_new (fd, !is_stdin);
  input->is_pipe = is_stdin || !S_ISREG (status.st_mode);
  input->size = S_ISREG (status.st_mode) ? status.st_size : 0;
  if (S_ISDIR (status.st_mode))
    refuse_file (input->source, EISDIR, error);
  return !S_ISDIR (status.st_mode);
}

/* A pipe that is left half read stays in @source, so that the next reader carries on with it and
 * does not take either half for the whole table. */
static gboolean
drain_pipe (TsSource *source, TsJob *job, GError **error)
{
  GString *piped = source->piped;
  gssize n;

  do
    {
      gsize length = piped->len;

      if (!ts_memory_check (4.0 * length, error))
        return FALSE;
      g_string_set_size (piped, length + READ_BYTES);
      n = g_input_stream_read (source->pipe, piped->str + length, READ_BYTES,
                               ts_job_get_cancellable (job), error);
      g_string_truncate (piped, length + MAX (n, 0));
    }
  while (n > 0);
  if (n == 0)
    g_clear_object (&source->pipe);
  return n == 0;
}

static gboolean
open_repeatably (TsInputText *input, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&input->source->mutex);
  GString *piped = input->source->piped;

  if (piped->len == 0 && input->source->pipe == NULL)
    {
      if (!open_file (input, error))
        return FALSE;
      if (!input->is_pipe)
        return TRUE;
      input->source->pipe = g_steal_pointer (&input->raw);
    }
  if (input->source->pipe != NULL && !drain_pipe (input->source, input->job, error))
    return FALSE;
  input->raw = g_memory_input_stream_new_from_data (piped->str, piped->len, NULL);
  input->size = piped->len;
  return TRUE;
}

static gboolean
open_raw (TsInputText *input, const TsDataOptions *options, gboolean repeatable, GError **error)
{
  const TsSource *source = input->source;
  g_autoptr (GBytes) bytes = NULL;

  if (source->kind == TS_SOURCE_FILE || source->kind == TS_SOURCE_STDIN)
    return repeatable ? open_repeatably (input, error) : open_file (input, error);
  bytes = source->kind == TS_SOURCE_TEXT
              ? g_bytes_ref (source->text)
              : ts_sample_load (source->location, options->values[TS_DATA_OPTION_ROWS],
                                options->values[TS_DATA_OPTION_NOISE], error);
  if (bytes == NULL)
    return FALSE;
  input->raw = g_memory_input_stream_new_from_bytes (bytes);
  input->size = g_bytes_get_size (bytes);
  return TRUE;
}

static gboolean
begin_stream (TsInputText *input, GInputStream *bytes, const char *encoding, GError **error)
{
  g_autoptr (GCharsetConverter) converter = NULL;

  input->buffered = g_buffered_input_stream_new_sized (bytes, TS_START_BYTES);
  if (encoding == NULL || g_ascii_strcasecmp (encoding, "UTF-8") == 0)
    {
      input->stream = g_object_ref (input->buffered);
      return TRUE;
    }
  converter = g_charset_converter_new ("UTF-8", encoding, error);
  if (converter == NULL)
    return FALSE;
  if (input->encoding == NULL)
    input->encoding = g_strdup (encoding);
  input->stream = g_converter_input_stream_new (input->buffered, G_CONVERTER (converter));
  return TRUE;
}

static void
end_stream (TsInputText *input)
{
  g_clear_object (&input->stream);
  g_clear_object (&input->buffered);
  g_clear_pointer (&input->decoding, ts_decoding_free);
}

TsInputText *
ts_input_text_open (TsSource *source, const TsDataOptions *options, gboolean repeatable, TsJob *job,
                    GError **error)
{
  g_autoptr (TsInputText) input = g_new0 (TsInputText, 1);
  gboolean is_ours =
      source->kind == TS_SOURCE_SAMPLE || (source->kind == TS_SOURCE_TEXT && !source->copies_file);

  input->source = ts_source_ref (source);
  input->job = job;
  if (!open_raw (input, options, repeatable, error)
      || !begin_stream (input, input->raw,
                        is_ours ? NULL : options->values[TS_DATA_OPTION_ENCODING], error))
    return NULL;
  return g_steal_pointer (&input);
}

void
ts_input_text_free (TsInputText *input)
{
  end_stream (input);
  g_free (input->raw_fingerprint);
  g_clear_object (&input->raw);
  ts_source_unref (input->source);
  g_free (input->encoding);
  g_free (input);
}

static guint64
mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ (hash >> 29);
}

/* The fingerprint only has to notice an edit, so a simple hash will do. GChecksum would take longer
 * than the parsing. */
static guint64
add_to_hash (guint64 hash, const char *bytes, gsize length)
{
  gsize i = 0;

  for (guint64 word; i + sizeof word <= length; i += sizeof word)
    {
      memcpy (&word, bytes + i, sizeof word);
      hash = mix (hash, GUINT64_FROM_LE (word));
    }
  for (; i < length; i++)
    hash = mix (hash, (guchar) bytes[i]);
  return hash;
}

static void
explain_failure (const TsInputText *input, GError *failure, GError **error)
{
  if (input->encoding != NULL
      && (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_INVALID_DATA)
          || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)))
    ts_error_set (error, TS_DATA_ERROR, TS_DATA_ERROR_ENCODING, TS_REMEDY ("encoding"),
                  _ ("The file is not %s text. Choose the encoding that it was saved in."),
                  input->encoding);
  else
    g_propagate_error (error, g_error_copy (failure));
}

/* A decoder that fails just stops writing, which looks like the end of the file. */
static gboolean
check_end (const TsInputText *input, TsJob *job, GError **error)
{
  return input->decoding == NULL || ts_decoding_finish (input->decoding, job, error);
}

GString *
ts_input_text_peek (TsInputText *input, TsJob *job, GError **error)
{
  GBufferedInputStream *buffered = G_BUFFERED_INPUT_STREAM (input->buffered);
  const char *bytes;
  gssize n = 1;
  gsize size;

  while (n > 0 && g_buffered_input_stream_get_available (buffered) < TS_START_BYTES)
    n = g_buffered_input_stream_fill (buffered, -1, ts_job_get_cancellable (job), error);
  if (n < 0 || (n == 0 && !check_end (input, job, error)))
    return NULL;
  bytes = g_buffered_input_stream_peek_buffer (buffered, &size);
  return g_string_new_len (bytes, (gssize) size);
}

GBytes *
ts_input_read_whole (GInputStream *stream, TsJob *job, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (gsize n = READ_BYTES; n == READ_BYTES;)
    {
      gsize length = bytes->len;

      if (!ts_memory_check (2.0 * (double) length, error))
        return NULL;
      g_string_set_size (bytes, length + READ_BYTES);
      if (!g_input_stream_read_all (stream, bytes->str + length, READ_BYTES, &n,
                                    ts_job_get_cancellable (job), error))
        return NULL;
      g_string_truncate (bytes, length + n);
    }
  return g_string_free_to_bytes (g_steal_pointer (&bytes));
}

GBytes *
ts_input_text_read_raw (TsInputText *input, TsJob *job, GError **error)
{
  g_autoptr (GBytes) bytes = ts_memory_check (2.0 * (double) input->size, error)
                                 ? ts_input_read_whole (input->buffered, job, error)
                                 : NULL;

  if (bytes == NULL || !check_end (input, job, error))
    return NULL;
  input->position = g_bytes_get_size (bytes);
  input->finished = TRUE;
  if (input->raw_fingerprint == NULL)
    {
      input->hash = add_to_hash (0, g_bytes_get_data (bytes, NULL), input->position);
      input->raw_fingerprint = ts_input_text_dup_fingerprint (input);
    }
  return g_steal_pointer (&bytes);
}

gboolean
ts_input_text_replace (TsInputText *input, TsDecoding *decoding, gboolean is_encoded,
                       GError **error)
{
  end_stream (input);
  input->decoding = decoding;
  input->is_encoded = is_encoded;
  input->size = json_integer_value (json_object_get (ts_decoding_get_summary (decoding), "size"));
  input->position = 0;
  input->finished = FALSE;
  return begin_stream (input, ts_decoding_get_stream (decoding),
                       is_encoded ? input->encoding : NULL, error);
}

gboolean
ts_input_text_repeat (TsInputText *input, TsJob *job)
{
  TsDecoding *again =
      input->decoding != NULL ? ts_decoding_repeat (input->decoding, job, NULL) : NULL;

  return again != NULL && ts_input_text_replace (input, again, input->is_encoded, NULL);
}

gboolean
ts_input_text_read (TsInputText *input, GString *text, TsJob *job, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gsize start = text->len;
  gsize n;

  g_string_set_size (text, start + READ_BYTES);
  g_input_stream_read_all (input->stream, text->str + start, READ_BYTES, &n,
                           ts_job_get_cancellable (job), &failure);
  g_string_truncate (text, start + n);
  if (failure != NULL)
    {
      if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT)
          || check_end (input, job, error))
        explain_failure (input, failure, error);
      return FALSE;
    }
  input->hash = add_to_hash (input->hash, text->str + start, n);
  if (input->position == 0 && g_str_has_prefix (text->str + start, BYTE_ORDER_MARK))
    g_string_erase (text, start, strlen (BYTE_ORDER_MARK));
  input->position += n;
  input->finished = n < READ_BYTES;
  return !input->finished || check_end (input, job, error);
}

gboolean
ts_input_text_is_finished (const TsInputText *input)
{
  return input->finished;
}

double
ts_input_text_get_progress (const TsInputText *input)
{
  return input->size > 0 ? MIN (1, (double) input->position / input->size) : 0;
}

char *
ts_input_text_dup_fingerprint (const TsInputText *input)
{
  if (input->raw_fingerprint != NULL)
    return g_strdup (input->raw_fingerprint);
  return g_strdup_printf ("%" G_GSIZE_FORMAT "-%016" G_GINT64_MODIFIER "x", input->position,
                          input->hash);
}
