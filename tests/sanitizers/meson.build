sanitizer_dep = declare_dependency()

if get_option('b_sanitize') == 'thread'
  wrapped = []
  foreach line : import('fs').read('glib-locks.c').split('\n')
    if line.startswith('WRAP (')
      wrapped += '-Wl,--wrap=' + line.substring(6, -2)
    endif
  endforeach

  sanitizer_dep = declare_dependency(
    link_args: wrapped,
    link_whole: static_library('glib-locks', 'glib-locks.c', dependencies: gio),
  )
elif get_option('b_sanitize').contains('address')
  sanitizer_dep = declare_dependency(link_whole: static_library('glib-quarks', 'glib-quarks.c'))
endif
