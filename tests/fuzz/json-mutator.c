/* Changing random bytes mostly exercises the JSON parser, which is not ours. This changes one
 * value of the document instead, as a person with an editor might. */

#include "base/json.h"

#include <stdint.h>

size_t LLVMFuzzerMutate (uint8_t *bytes, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator (uint8_t *bytes, size_t size, size_t max_size, unsigned int seed);

static json_t *
make_awkward_value (GRand *random)
{
  static const char *const values[] = {
    "null", "true",  "false", "0",      "1",          "-1",         "2",
    "3",    "33",    "0.5",   "1e-320", "1e308",      "-3e38",      "2147483647",
    "[]",   "[[]]",  "[0]",   "{}",     "2147483648", "4294967297", "9223372036854775807",
    "\"\"", "\"0\"", "\"1\"",
  };

  return json_loads (values[g_rand_int_range (random, 0, G_N_ELEMENTS (values))], JSON_DECODE_ANY,
                     NULL);
}

/* NULL if the result is not UTF-8. */
static json_t *
mutate_string (const json_t *string)
{
  size_t size = json_string_length (string);
  size_t room = size + 16;
  g_autofree uint8_t *bytes = g_malloc0 (room);

  memcpy (bytes, json_string_value (string), size);
  size = LLVMFuzzerMutate (bytes, size, room);
  return json_stringn ((const char *) bytes, size);
}

static json_t *mutate (json_t *value, GRand *random);

static json_t *
mutate_array (json_t *array, GRand *random)
{
  int index = g_rand_int_range (random, 0, json_array_size (array));
  json_t *item = json_array_get (array, index);
  int choice = g_rand_int_range (random, 0, 8);

  if (choice == 0)
    json_array_remove (array, index);
  else if (choice == 1)
    json_array_append (array, item);
  else
    json_array_set_new (array, index, mutate (item, random));
  return json_incref (array);
}

static json_t *
mutate_object (json_t *object, GRand *random)
{
  void *member = json_object_iter (object);

  for (int i = g_rand_int_range (random, 0, json_object_size (object)); i > 0; i--)
    member = json_object_iter_next (object, member);

  if (g_rand_int_range (random, 0, 12) == 0)
    json_object_del (object, json_object_iter_key (member));
  else
    json_object_iter_set_new (object, member, mutate (json_object_iter_value (member), random));
  return json_incref (object);
}

static json_t *
mutate (json_t *value, GRand *random)
{
  gboolean keeps_type = g_rand_int_range (random, 0, 8) > 0;

  if (keeps_type && json_array_size (value) > 0)
    return mutate_array (value, random);
  if (keeps_type && json_object_size (value) > 0)
    return mutate_object (value, random);
  if (keeps_type && json_is_string (value))
    return mutate_string (value);
  return make_awkward_value (random);
}

size_t
LLVMFuzzerCustomMutator (uint8_t *bytes, size_t size, size_t max_size, unsigned int seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (json_t) document = json_loadb ((const char *) bytes, size, 0, NULL);
  g_autoptr (json_t) changed = NULL;

  if (document == NULL || g_rand_int_range (random, 0, 16) == 0)
    return LLVMFuzzerMutate (bytes, size, max_size);

  changed = mutate (document, random);
  size = json_dumpb (changed, (char *) bytes, max_size, JSON_COMPACT | JSON_ENCODE_ANY);
  return MIN (size, max_size);
}
