# shellcheck shell=bash
# Functions for the scripts of build-aux and .ci, which source this file.

source_dir=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

die () {
  echo "${0##*/}: $*" >&2
  exit 1
}

# list_needs GROUP...: a line for each package, as NAME or NAME >= VERSION.
list_needs () {
  local group
  for group; do
    sed -n "/^\[$group\]/,/^\$/ { s/ *#.*//; /^[a-z]/p }" "$source_dir/build-aux/packages.txt"
  done | sort -u
}

list_packages () {
  list_needs "$@" | cut -d ' ' -f 1
}

# list_too_old GROUP...: the packages that apt cannot give in the version needed.
list_too_old () {
  local name least offered
  list_needs "$@" | while read -r name _ least; do
    [ -n "$least" ] || continue
    offered=$(LC_ALL=C apt-cache policy "$name" | sed -n 's/^ *Candidate: \([0-9]*:\)\?\([0-9]\)/\2/p')
    dpkg --compare-versions "$offered" ge "$least" ||
      echo "  $name $least (this system has ${offered:-none})"
  done
}

list_missing_packages () {
  list_packages "$@" | grep -vxFf <(
    dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p'
  ) || true
}

# install_packages GROUP...
install_packages () {
  local missing too_old as_root=(env DEBIAN_FRONTEND=noninteractive)

  if ! command -v apt-get > /dev/null; then
    echo "Thetascope needs what Debian calls: $(list_needs "$@" | paste -sd , | sed 's/,/, /g')" >&2
    return
  fi

  mapfile -t missing < <(list_missing_packages "$@")
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo > /dev/null || die "first run this as root: apt-get install ${missing[*]}"
    as_root=(sudo "${as_root[@]}")
  fi

  # One broken third-party source fails the update, but need not stop the installation.
  "${as_root[@]}" apt-get update -q >&2 || true
  too_old=$(list_too_old "$@")
  [ -z "$too_old" ] || die "nothing was installed, since Thetascope needs at least:"$'\n'"$too_old"

  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get install -qy --no-install-recommends "${missing[@]}" >&2
}

is_configured () {
  [ -f "$1/build.ninja" ]
}

# configure FOLDER [MESON-OPTION...]: also finds what was installed since the last time.
configure () {
  if is_configured "$1"; then
    meson setup --reconfigure "$1" "$source_dir" "${@:2}"
  else
    meson setup "$1" "$source_dir" "${@:2}"
  fi
}
