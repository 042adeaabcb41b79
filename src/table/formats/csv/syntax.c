#include "table/formats/csv/syntax.h"

#include "base/bytes.h"
#include "table/data-options.h"

#define PARSER_GROWTH 65536
#define WIDE_COMMA "，"
#define WIDE_COMMA_BYTES 3

static gboolean
is_break (char c)
{
  return c == '\n' || c == '\r';
}

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

static gboolean
ends_field (char c, char separator)
{
  return is_break (c) || c == separator || (separator == ' ' && c == '\t')
         || (separator == TS_WIDE_COMMA && c == ',');
}

static gboolean
has_wide_comma (const char *text, const char *end, char separator)
{
  return separator == TS_WIDE_COMMA && end - text >= WIDE_COMMA_BYTES
         && memcmp (text, WIDE_COMMA, WIDE_COMMA_BYTES) == 0;
}

static int
is_space_only (unsigned char c)
{
  return c == ' ';
}

static int
is_tab_only (unsigned char c)
{
  return c == '\t';
}

void
ts_syntax_init_parser (struct csv_parser *parser, char separator)
{
  csv_init (parser, CSV_REPALL_NL);
  csv_set_delim (parser, separator == TS_WIDE_COMMA ? ',' : separator);
  csv_set_blk_size (parser, PARSER_GROWTH);
  if (is_blank (separator))
    csv_set_space_func (parser, separator == '\t' ? is_space_only : is_tab_only);
}

TS_WIDE_VECTORS gsize
ts_syntax_count_lines (const char *text, const char *end)
{
  gsize lines = 0;

  if (text == end)
    return 0;
  /* Counting in short runs lets the counter be narrow, so that the compiler vectorises the loop. */
  while (text < end - 1)
    {
      int run = MIN (end - 1 - text, 224);
      guint8 count = 0;

      for (int i = 0; i < run; i++)
        count += (text[i] == '\n') | ((text[i] == '\r') & (text[i + 1] != '\n'));
      lines += count;
      text += run;
    }
  return lines + is_break (*text);
}

static const char *
find_break (const char *text, const char *end)
{
  while (text < end && !is_break (*text))
    text++;
  return text;
}

const char *
ts_syntax_skip_line (const char *text, const char *end)
{
  text = find_break (text, end);
  if (end - text >= 2 && text[0] == '\r' && text[1] == '\n')
    return text + 2;
  return text < end ? text + 1 : end;
}

/* The first quote from @from on that begins a field; any other is text, as in 5" pipe. */
static const char *
find_opening (const char *text, const char *from, const char *end, char separator)
{
  for (; (from = memchr (from, '"', end - from)) != NULL; from++)
    {
      const char *p = from;

      while (p > text && is_blank (p[-1]) && !ends_field (p[-1], separator))
        p--;
      if (p == text || ends_field (p[-1], separator)
          || has_wide_comma (p - MIN (p - text, WIDE_COMMA_BYTES), p, separator))
        return from;
    }
  return NULL;
}

/* Just past the field that @opening begins, or NULL. A lone quote inside is forgiven if the field
 * ends on that line; otherwise it would swallow the rows below. */
static const char *
skip_quoted (const char *opening, const char *end, char separator, gboolean *broken)
{
  gboolean stray = FALSE;
  const char *p = opening + 1;

  for (const char *quote; (quote = memchr (p, '"', end - p)) != NULL;)
    {
      if (stray && (*broken = find_break (p, quote) < quote))
        return NULL;
      p = quote + 1;
      if (p < end && *p == '"')
        {
          p++;
          continue;
        }
      while (p < end && is_blank (*p) && !ends_field (*p, separator))
        p++;
      if (p == end || ends_field (*p, separator) || has_wide_comma (p, end, separator))
        return p;
      if ((*broken = find_break (opening, quote) < quote))
        return NULL;
      stray = TRUE;
      opening = quote;
    }
  *broken = stray && find_break (p, end) < end;
  return NULL;
}

const char *
ts_syntax_skip_row (const char *text, const char *end, char separator)
{
  const char *line_end = find_break (text, end);
  const char *p = text;
  gboolean broken;

  for (const char *opening; (opening = find_opening (text, p, line_end, separator)) != NULL;)
    {
      if ((p = skip_quoted (opening, end, separator, &broken)) == NULL)
        return NULL;
      if (p > line_end)
        line_end = find_break (p, end);
    }
  return ts_syntax_skip_line (line_end, end);
}

const char *
ts_syntax_find_last_row_end (const char *text, const char *end, char separator, const char **open,
                             gboolean *broken)
{
  const char *row_end = text;
  const char *p = text;

  *broken = FALSE;
  do
    {
      *open = find_opening (text, p, end, separator);
      for (const char *q = *open != NULL ? *open : end; q > p; q--)
        if (q[-1] == '\n' || (q[-1] == '\r' && q < end))
          {
            row_end = q;
            break;
          }
    }
  while (*open != NULL && (p = skip_quoted (*open, end, separator, broken)) != NULL);
  return row_end;
}

static gsize
collapse_blanks (char *text, gsize length)
{
  const char *end = text + length;
  char *out = text;
  gboolean broken;

  for (const char *p = text; p < end;)
    {
      gboolean starts_row = out == text || is_break (out[-1]);

      if (*p == '"' && (starts_row || out[-1] == ' '))
        {
          const char *after = skip_quoted (p, end, ' ', &broken);
          gsize size = (after != NULL ? after : end) - p;

          memmove (out, p, size);
          out += size;
          p += size;
        }
      else if (!is_blank (*p))
        *out++ = *p++;
      else if (++p < end && !ends_field (*p, ' ') && !starts_row)
        *out++ = ' ';
    }
  return out - text;
}

static gsize
narrow_commas (char *text, gsize length)
{
  const char *end = text + length;
  gboolean begins_field = TRUE, broken;
  char *out = text;

  for (const char *p = text; p < end;)
    if (*p == '"' && begins_field)
      {
        const char *after = skip_quoted (p, end, TS_WIDE_COMMA, &broken);
        gsize size = (after != NULL ? after : end) - p;

        memmove (out, p, size);
        out += size;
        p += size;
      }
    else
      {
        gboolean is_wide = has_wide_comma (p, end, TS_WIDE_COMMA);
        char c = *p;

        p += is_wide ? WIDE_COMMA_BYTES : 1;
        *out++ = is_wide ? ',' : c;
        begins_field = is_wide || ends_field (c, ',') || (begins_field && is_blank (c));
      }
  return out - text;
}

gsize
ts_syntax_simplify (char *text, gsize length, char separator)
{
  if (separator == TS_WIDE_COMMA)
    return narrow_commas (text, length);
  return separator == ' ' ? collapse_blanks (text, length) : length;
}
