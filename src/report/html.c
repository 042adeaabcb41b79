#include "report/html.h"

#include <glib/gi18n.h>

/* In the plots' units: between the widths on screen and on paper, so that both are legible. */
#define PAGE_WIDTH 800
#define FIGURE_HEIGHT 300

static const char style[] =
    "@page { margin: 16mm }\n"
    "html { color: #222; background: #fff; font: 15px/1.45 Cantarell, system-ui, sans-serif }\n"
    "body { max-width: 880px; margin: 2.5em auto; padding: 0 1.5em; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.9em; line-height: 1.2; margin: 0 }\n"
    "h2 { font-size: 1.25em; margin: 1.7em 0 .6em; padding-bottom: .2em;"
    " border-bottom: 1px solid #ccc; break-after: avoid }\n"
    "p, ul { margin: .6em 0 }\n"
    ".note { color: #5e5c64 }\n"
    "small { margin-left: .5em }\n"
    ".verdict { font-size: 1.15em; font-weight: bold; padding: .3em .8em;"
    " border-left: 5px solid #e5a50a }\n"
    ".good { border-color: #26a269 }\n"
    ".poor { border-color: #c01c28 }\n"
    "table { border-collapse: collapse; margin: .8em 0; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em 1.4em .2em 0; text-align: left; vertical-align: top }\n"
    "th:last-child, td:last-child { padding-right: 0 }\n"
    "th { color: #5e5c64; font-weight: normal; white-space: nowrap }\n"
    "thead th { border-bottom: 1px solid #999 }\n"
    "thead + tbody td { border-bottom: 1px solid #e4e4e4 }\n"
    ".number { text-align: right; white-space: nowrap }\n"
    "figure { display: inline-block; box-sizing: border-box; vertical-align: top; width: 49.5%;"
    " margin: .6em 0 }\n"
    "figure.wide { width: 100% }\n"
    "figcaption { padding-right: 1em }\n"
    "img { display: block; width: 100% }\n"
    "pre { white-space: pre-wrap; padding: .6em .8em; border: 1px solid #ccc; border-radius: 6px;"
    " font-size: .9em }\n"
    "tr, li, figure, pre, .whole { break-inside: avoid }\n"
    "@media screen and (max-width: 640px) { figure { width: 100% } }\n"
    "@media print { html { font-size: 10pt } body { max-width: none; margin: 0; padding: 0 } }\n";

/* A file's name need not be UTF-8, and HTML has no way to write a control character. */
static void
append_text (GString *html, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  for (const char *at = valid; *at != '\0'; at++)
    if (strchr ("<>&\"'", *at) != NULL)
      g_string_append_printf (html, "&#%d;", *at);
    else if (g_ascii_iscntrl (*at) && !g_ascii_isspace (*at))
      g_string_append (html, "�");
    else
      g_string_append_c (html, *at);
}

void
ts_html_begin (GString *html, const char *title)
{
  g_string_append (html, "<!DOCTYPE html>\n<html lang=\"");
  /* Translators: the tag of your language in HTML, such as de or pt-BR. */
  append_text (html, C_ ("language tag", "en"));
  g_string_append (html,
                   "\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "img-src data:; style-src 'unsafe-inline'\">\n");
  ts_html_add (html, "title", NULL, title);
  g_string_append_printf (html, "<style>\n%s</style>\n</head>\n<body>\n", style);
}

void
ts_html_end (GString *html)
{
  g_string_append (html, "</body>\n</html>\n");
}

void
ts_html_open (GString *html, const char *tag, const char *css_class)
{
  if (css_class != NULL)
    g_string_append_printf (html, "<%s class=\"%s\">", tag, css_class);
  else
    g_string_append_printf (html, "<%s>", tag);
}

void
ts_html_close (GString *html, const char *tag)
{
  g_string_append_printf (html, "</%s>\n", tag);
}

void
ts_html_add (GString *html, const char *tag, const char *css_class, const char *text)
{
  if (text == NULL)
    return;

  ts_html_open (html, tag, css_class);
  append_text (html, text);
  ts_html_close (html, tag);
}

void
ts_html_take (GString *html, const char *tag, const char *css_class, char *text)
{
  ts_html_add (html, tag, css_class, text);
  g_free (text);
}

static void
add_row (GString *html, GStrv cells, const char *tag, int n_words)
{
  ts_html_open (html, "tr", NULL);
  for (int i = 0; cells[i] != NULL; i++)
    ts_html_add (html, tag, i < n_words ? NULL : "number", cells[i]);
  ts_html_close (html, "tr");
}

void
ts_html_add_table (GString *html, const GPtrArray *rows, int n_words)
{
  g_string_append (html, "<table><thead>\n");
  add_row (html, rows->pdata[0], "th", n_words);
  g_string_append (html, "</thead><tbody>\n");
  for (guint i = 1; i < rows->len; i++)
    add_row (html, rows->pdata[i], "td", n_words);
  g_string_append (html, "</tbody></table>\n");
}

void
ts_html_add_facts (GString *html, const GPtrArray *facts)
{
  ts_html_open (html, "table", NULL);
  for (guint i = 0; i < facts->len; i++)
    {
      GStrv fact = facts->pdata[i];

      ts_html_open (html, "tr", NULL);
      ts_html_add (html, "th", NULL, fact[0]);
      ts_html_add (html, "td", NULL, fact[1]);
      ts_html_close (html, "tr");
    }
  ts_html_close (html, "table");
}

/* Cairo gives the same ids in every SVG, so each is a picture of its own and not part of the page.
 */
void
ts_html_add_figure (GString *html, const TsFigure *figure, gboolean wide, char *summary)
{
  TsPalette palette = ts_palette_get (FALSE, FALSE);
  g_autoptr (GByteArray) svg = ts_image_draw_svg (
      figure->plot, figure->data, wide ? PAGE_WIDTH : PAGE_WIDTH / 2, FIGURE_HEIGHT, &palette);
  g_autofree char *encoded = g_base64_encode (svg->data, svg->len);

  ts_html_open (html, "figure", wide ? "wide" : NULL);
  ts_html_open (html, "figcaption", NULL);
  ts_html_add (html, "b", NULL, figure->title);
  ts_html_add (html, "small", "note", figure->caption);
  g_string_append (html, "</figcaption>\n<img alt=\"");
  append_text (html, summary);
  g_string_append_printf (html, "\" src=\"data:image/svg+xml;base64,%s\">", encoded);
  ts_html_close (html, "figure");
  g_free (summary);
}
