/* Reference counting for data that is made with g_atomic_rc_box_new0() and shared among threads. */

#pragma once

#include <glib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */

/* Declares prefix_ref() and prefix_unref(), and lets g_autoptr() hold a Type. */
#define TS_DECLARE_COUNTED(Type, prefix)                                                           \
  Type *prefix##_ref (Type *self);                                                                 \
  void prefix##_unref (Type *self);                                                                \
  G_DEFINE_AUTOPTR_CLEANUP_FUNC (Type, prefix##_unref)

/* @clear frees what a Type holds. */
#define TS_DEFINE_COUNTED(Type, prefix, clear)                                                     \
  Type *prefix##_ref (Type *self) { return g_atomic_rc_box_acquire (self); }                       \
  static void prefix##_release (gpointer self) { clear (self); }                                   \
  void prefix##_unref (Type *self) { g_atomic_rc_box_release_full (self, prefix##_release); }

/* NOLINTEND(bugprone-macro-parentheses) */

/* As g_set_object(): *@slot gives up its reference and takes one to @value. Either may be NULL. */
#define ts_set_counted(slot, value, prefix)                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    __typeof__ (*(slot)) taken_ = (value);                                                         \
    if (taken_ != NULL)                                                                            \
      prefix##_ref (taken_);                                                                       \
    g_clear_pointer (slot, prefix##_unref);                                                        \
    *(slot) = taken_;                                                                              \
  }                                                                                                \
  G_STMT_END
