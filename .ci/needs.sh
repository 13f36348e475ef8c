# shellcheck shell=bash
# Sourced by the scripts: installs what is missing, says so first, and removes nothing.

say() { printf '%s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

# apt_ready ACTION PACKAGE...: asks first on a terminal, then fetches apt's lists.
# Fails where there is no apt.
apt_ready() {
  local answer
  if ! command -v apt-get >/dev/null; then
    say "Please install what Debian calls: ${*:2}"
    return 1
  fi
  say "$1: ${*:2}"
  if [ -t 0 ]; then
    read -r -p "Go ahead? [Y/n] " answer
    case $answer in [nN]*) return 1 ;; esac
  fi
  as_root apt-get update -qq >&2
}

# apt_install PACKAGE...
apt_install() {
  apt_ready "Installing the system packages" "$@" &&
    as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends --no-remove "$@" >&2
}

# apt_unpack PACKAGE FOLDER: the package's files alone, so that none of its services starts.
apt_unpack() {
  apt_ready "Unpacking a system package into $2" "$1" && mkdir -p "$2" &&
    (cd "$2" && apt-get download -qq "$1" && dpkg-deb --extract "$1"_*.deb . && rm "$1"_*.deb)
}

# need COMMAND PACKAGE [COMMAND PACKAGE]...: installs the packages whose commands are missing.
need() {
  local missing=()
  while [ $# -gt 0 ]; do
    command -v "$1" >/dev/null || missing+=("$2")
    shift 2
  done
  [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}"
}
