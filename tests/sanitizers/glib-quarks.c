/* GLib abandons its first table of quarks when a program names over 2,048, as a window with every
 * page open does. A suppression cannot single that out, since the stack ends at g_malloc(). So
 * this keeps a pointer to it: the table is the first block of its size, made before main(). */

#include <stddef.h>

#define TABLE_SIZE (2048 * sizeof (char *))

static const volatile void *volatile first_table;

void __sanitizer_malloc_hook (const volatile void *block, size_t size);

__attribute__ ((visibility ("default"))) void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  if (size == TABLE_SIZE && first_table == NULL)
    first_table = block;
}
