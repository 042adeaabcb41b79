#include "table/formats/arrays/pairing.h"

typedef enum
{
  ROLE_INPUTS,
  ROLE_UNKNOWN,
  ROLE_TARGET,
} Role;

typedef struct
{
  const TsArray *array;
  Role role;
  TsPairPart part;
  char *family;
  gboolean taken;
} Member;

static const char *const role_patterns[] = {
  [ROLE_INPUTS] = "xs?|data|features?|fea|inputs?|images?|imgs?",
  [ROLE_TARGET] = "ys?|t|labels?|targets?|outputs?|gnd|class",
};

static const char *const part_patterns[] = {
  [TS_PAIR_TRAIN] = "|training|train|trn|tr",
  [TS_PAIR_VALIDATION] = "validation|valid|val|cv|dev",
  [TS_PAIR_TEST] = "testing|test|tst|te",
};

/* Each matches a whole name such as Xval, y_test, train_set_x, test/images or iris.data. The first
 * group is whatever comes before, and the second any number after. */
typedef struct
{
  GRegex *of[G_N_ELEMENTS (role_patterns)][G_N_ELEMENTS (part_patterns)];
} Patterns;

static gpointer
compile_patterns (gpointer unused)
{
  static Patterns patterns;

  for (Role role = ROLE_INPUTS; role <= ROLE_TARGET; role += ROLE_TARGET)
    for (TsPairPart part = 0; part <= TS_PAIR_TEST; part++)
      {
        g_autofree char *text = g_strdup_printf (
            "^(|.*?[-_./ ])(?:(?:%s)[-_./ ]?(?:set[-_./ ]?)?(?:%s)|(?:%s)[-_./ ]?(?:%s))"
            "(?:_orig)?_?(\\d*)$",
            part_patterns[part], role_patterns[role], role_patterns[role], part_patterns[part]);

        patterns.of[role][part] = g_regex_new (text, G_REGEX_CASELESS, 0, NULL);
      }
  return &patterns;
}

static Member
read_name (const TsArray *array)
{
  static GOnce once = G_ONCE_INIT;
  const Patterns *patterns = g_once (&once, compile_patterns, NULL);

  /* Training comes last, since its pattern would take "test_" for the family of test_x. */
  for (int part = TS_PAIR_TEST; part >= 0; part--)
    for (int role = ROLE_TARGET; role >= 0; role -= ROLE_TARGET)
      {
        g_autoptr (GMatchInfo) match = NULL;

        if (g_regex_match (patterns->of[role][part], array->name, 0, &match))
          return (Member){ array, role, part,
                           g_match_info_expand_references (match, "\\1\\2", NULL) };
      }
  return (Member){ array, ROLE_UNKNOWN };
}

static void
clear_member (gpointer member)
{
  g_free (((Member *) member)->family);
}

gboolean
ts_array_is_vector (const TsArray *array)
{
  for (int i = 0; i < array->n_dimensions; i++)
    if (array->shape[i] == array->n_items)
      return TRUE;
  return array->n_dimensions == 0;
}

int
ts_array_find_axis (const TsArray *array, gsize n)
{
  int last = array->n_dimensions - 1;

  /* MATLAB stacks pictures along the last axis. */
  if (array->by_column && last > 1 && array->shape[last] == n)
    return last;
  return array->shape[0] == n ? 0 : array->shape[last] == n ? last : -1;
}

static void
free_pair (gpointer data)
{
  TsPair *pair = data;

  g_free (pair->name);
  g_free (pair->family);
  g_ptr_array_unref (pair->inputs);
  g_free (pair);
}

static TsPair *
add_pair (GPtrArray *pairs, Member *member)
{
  TsPair *pair = g_new (TsPair, 1);

  *pair = (TsPair){ g_strdup (member->array->name), g_ptr_array_new (), NULL, member->part,
                    member->role == ROLE_INPUTS ? g_strdup (member->family) : NULL };
  g_ptr_array_add (pair->inputs, (gpointer) member->array);
  g_ptr_array_add (pairs, pair);
  member->taken = TRUE;
  return pair;
}

static Member *
get_member (GArray *members, guint index)
{
  return &g_array_index (members, Member, index);
}

static Member *
find_named_target (GArray *members, const Member *inputs)
{
  for (guint i = 0; i < members->len; i++)
    {
      Member *member = get_member (members, i);

      if (member->role == ROLE_TARGET && member->part == inputs->part
          && g_str_equal (member->family, inputs->family))
        return member;
    }
  return NULL;
}

static gboolean
is_column (const Member *member)
{
  return !member->taken && ts_array_is_vector (member->array) && member->array->fields->len == 1
         && ts_array_get_field (member->array, 0)->name == NULL;
}

/* A vector with a value for each row: one with a target's name, or else the only one. */
static Member *
find_fitting_target (GArray *members, const Member *inputs)
{
  Member *found = NULL;
  int n = 0;

  for (guint i = 0; i < members->len; i++)
    {
      Member *member = get_member (members, i);

      if (!is_column (member) || member->role == ROLE_INPUTS || member->part != inputs->part)
        continue;
      if (member->role == ROLE_TARGET
          && ts_array_find_axis (inputs->array, member->array->n_items) >= 0)
        return member;
      if (member->array->n_items == inputs->array->shape[0] && inputs->array->fields->len == 1)
        found = n++ == 0 ? member : NULL;
    }
  return found;
}

/* Vectors of one length are the columns of one table. */
static void
gather_columns (GArray *members, TsPair *pair, const Member *first)
{
  for (guint i = 0; i < members->len; i++)
    {
      Member *member = get_member (members, i);

      if (!is_column (member) || member->array->n_items != first->array->n_items
          || member->part != first->part)
        continue;
      member->taken = TRUE;
      if (member->role == ROLE_TARGET && pair->target == NULL)
        pair->target = member->array;
      else
        g_ptr_array_add (pair->inputs, (gpointer) member->array);
    }
}

static void
pair_member (GArray *members, Member *member, GPtrArray *pairs)
{
  gboolean may_gather = is_column (member);
  TsPair *pair = add_pair (pairs, member);
  Member *target = member->role == ROLE_INPUTS ? find_named_target (members, member) : NULL;

  if (target == NULL && !may_gather)
    target = find_fitting_target (members, member);
  if (target != NULL)
    {
      pair->target = target->array;
      target->taken = TRUE;
    }
  if (may_gather && (target == NULL || target->array->n_items == member->array->n_items))
    gather_columns (members, pair, member);
}

/* Inputs by name come first, training before the other parts; then larger before smaller. */
static int
compare_members (gconstpointer first, gconstpointer second)
{
  const Member *a = first, *b = second;
  gsize size_a = a->array->n_items * a->array->fields->len;
  gsize size_b = b->array->n_items * b->array->fields->len;

  if (a->role != b->role)
    return (int) a->role - (int) b->role;
  if (a->part != b->part)
    return (int) a->part - (int) b->part;
  return (size_a < size_b) - (size_a > size_b);
}

GPtrArray *
ts_pair_arrays (GPtrArray *arrays, gboolean for_labels)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  GPtrArray *pairs = g_ptr_array_new_with_free_func (free_pair);

  g_array_set_clear_func (members, clear_member);
  for (guint i = 0; i < arrays->len; i++)
    {
      const TsArray *array = arrays->pdata[i];
      Member member;

      if (array->n_dimensions == 0 || array->n_items == 0)
        continue;
      member = read_name (array);
      if (for_labels)
        member.role = ROLE_TARGET - member.role;
      /* A lone number with no usual name is a setting, such as lambda. */
      if (member.role != ROLE_UNKNOWN || array->n_items * array->fields->len != 1
          || arrays->len == 1)
        g_array_append_val (members, member);
    }
  g_array_sort (members, compare_members);

  for (guint i = 0; i < members->len; i++)
    if (for_labels)
      add_pair (pairs, get_member (members, i));
    else if (!get_member (members, i)->taken)
      pair_member (members, get_member (members, i), pairs);
  return pairs;
}
