# shellcheck shell=bash
# Functions that drive a window through its D-Bus actions. Source this after common.sh.

call () {
  gdbus call --session --dest org.thetascope.Thetascope \
    --object-path "/org/thetascope/Thetascope$1" --method "org.gtk.Actions.$2" "${@:3}"
}

# activate ACTION [PARAMETER]
activate () {
  call /window/1 Activate "$1" "[${2:-}]" '{}' > /dev/null
}

# read_status KEY
read_status () {
  call /window/1 Describe status 2> /dev/null | sed -n "s/.*'$1': <\(int64 \)\?'\?\([^'>]*\).*/\2/p"
}

# Wayland lets no program see another's windows.
is_shown () {
  if [ "${GDK_BACKEND:-}" = wayland ]; then
    [ -n "$(read_status epoch)" ]
  else
    xdotool search --onlyvisible --class thetascope > /dev/null
  fi
}

is_loaded () {
  [[ $(read_status cost) =~ ^[0-9.]*[1-9] ]]
}

has_stopped () {
  [ -n "$(read_status stop)" ]
}

has_ended () {
  ! kill -0 "$window" 2> /dev/null
}

# wait_until CONDITION SECONDS
wait_until () {
  local deadline=$((SECONDS + $2))
  until $1; do
    ! has_ended || $1 || die "the program ended before $1"
    [ $SECONDS -lt $deadline ] || die "timed out before $1"
    sleep 0.5
  done
}

# open_window COMMAND...
open_window () {
  "$@" &
  window=$!
  trap 'kill $window 2> /dev/null' EXIT
  wait_until is_shown 3600 # the command may install and build first
  wait_until is_loaded 60
}

train_to_the_end () {
  activate train
  wait_until has_stopped 120
}

quit_window () {
  call '' Activate quit '[]' '{}' > /dev/null
  wait_until has_ended 20
  wait "$window"
  trap - EXIT
}
