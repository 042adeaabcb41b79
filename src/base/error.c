#include "base/error.h"

typedef struct
{
  TsRemedy remedy;
  gsize line;
} Detail;

/* GLib puts an extended error's own data just before it, padded to two words. */
G_STATIC_ASSERT (sizeof (Detail) % (2 * sizeof (gsize)) == 0);
#define DETAIL(error) ((Detail *) (error) -1)

static GMutex mutex;
static GHashTable *domains; /* those that have a Detail */

static void
reset_detail (GError *error)
{
  *DETAIL (error) = (Detail){ 0 };
}

static void
copy_detail (const GError *source, GError *destination)
{
  *DETAIL (destination) = *DETAIL (source);
}

GQuark
ts_error_register_domain (const char *name)
{
  GQuark domain = g_quark_from_static_string (name);

  g_mutex_lock (&mutex);
  if (domains == NULL)
    domains = g_hash_table_new (NULL, NULL);
  if (g_hash_table_add (domains, GUINT_TO_POINTER (domain)))
    g_error_domain_register_static (name, sizeof (Detail), reset_detail, copy_detail, reset_detail);
  g_mutex_unlock (&mutex);
  return domain;
}

static gboolean
has_detail (const GError *error)
{
  gboolean registered;

  g_mutex_lock (&mutex);
  registered = domains != NULL && g_hash_table_contains (domains, GUINT_TO_POINTER (error->domain));
  g_mutex_unlock (&mutex);
  return registered;
}

static void
propagate (GError **error, GError *made, Detail detail)
{
  g_assert (has_detail (made));
  *DETAIL (made) = detail;
  g_propagate_error (error, made);
}

void
ts_error_set (GError **error, GQuark domain, int code, TsRemedy remedy, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  propagate (error, g_error_new_valist (domain, code, format, arguments), (Detail){ remedy });
  va_end (arguments);
}

TsRemedy
ts_error_get_remedy (const GError *error)
{
  return has_detail (error) ? DETAIL (error)->remedy : TS_NO_REMEDY;
}

GQuark
ts_data_error_quark (void)
{
  return ts_error_register_domain ("TsDataError");
}

void
ts_data_error_set (GError **error, TsDataError code, gsize line, TsRemedy remedy,
                   const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  propagate (error, g_error_new_valist (TS_DATA_ERROR, code, format, arguments),
             (Detail){ remedy, line });
  va_end (arguments);
}

gsize
ts_data_error_get_line (const GError *error)
{
  return has_detail (error) ? DETAIL (error)->line : 0;
}
