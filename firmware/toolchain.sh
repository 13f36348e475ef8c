# shellcheck shell=bash
# Finds or installs the cross targets and QEMU for ./make. Nothing here removes anything.

CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/pocketgrid

# cross TARGET SUBCOMMAND ARGUMENT...: cargo for a board's target.
cross() {
  local target=$1 subcommand=$2
  shift 2
  # Panic messages name source files: short paths save flash, and keep your folders out of an image.
  local flags="'--remap-path-prefix=${PWD%/*}/='"
  flags+=",'--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src/='"

  local sysroot
  sysroot=$CACHE/sysroot-$(rust_version)
  if [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
    if [[ -d $sysroot/lib/rustlib/$target ]] || ! add_target "$target"; then
      [[ -d $sysroot/lib/rustlib/$target ]] || build_target "$target" "$sysroot"
      flags+=",'--sysroot=$sysroot'"
    fi
  fi
  cargo "$subcommand" --locked --target "$target" --config "build.rustflags=[$flags]" "$@"
}

rust_version() {
  rustc --version | cut -d' ' -f2
}

add_target() {
  command -v rustup >/dev/null || return 1
  say "Installing Rust's $1 target with rustup"
  rustup target add "$1"
}

# build_target TARGET SYSROOT: where rustup cannot help, compiles `core` from its source.
build_target() {
  local target=$1 sysroot=$2 library=lib/rustlib/src/rust/library root
  root=$(rustc --print sysroot)
  [[ -d $root/$library ]] || root=$CACHE/rust-src-$(rust_version)
  if [[ ! -d $root/$library ]]; then
    if ! command -v micromamba >/dev/null; then
      die "install Rust's $target target, or its source (rust-src), and try again"
    fi
    say "Installing Rust's source from conda-forge into $root"
    micromamba create --quiet --yes --no-deps -c conda-forge -p "$root" "rust-src=$(rust_version)"
  fi

  say "Building Rust's $target target into $sysroot"
  local crate=$sysroot/build-$target
  mkdir -p "$crate/src" "$crate/done/lib" "$sysroot/lib/rustlib"
  echo '#![no_std]' >"$crate/src/lib.rs"
  printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$crate/Cargo.toml"
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$root/$library RUSTFLAGS=-Cembed-bitcode=yes \
    cargo build --quiet --release -Zbuild-std=core --target "$target" \
    --manifest-path "$crate/Cargo.toml" --target-dir "$crate/target" || exit
  cp "$crate/target/$target"/release/deps/lib{core,compiler_builtins}-*.r{lib,meta} "$crate/done/lib"
  mv "$crate/done" "$sysroot/lib/rustlib/$target"
}

# qemu_plan PACKAGE
qemu_plan() {
  apt-get install --simulate --no-install-recommends "$1" 2>/dev/null || true
}

# need_qemu COMMAND PACKAGE
# Leaves the command on the PATH or, failing that, in target/bin, where the harness also looks.
need_qemu() {
  command -v "$1" >/dev/null && return
  local root=$CACHE/$2 plan
  if [[ ! -e $root/complete ]]; then
    plan=$(qemu_plan "$2")
    if [[ $plan != *Remv* ]]; then
      need "$1" "$2" && return
      # Apt may learn of a conflict only once `need` has fetched its lists.
      plan=$(qemu_plan "$2")
    fi
    [[ $plan == *Remv* ]] || die "this needs $1"

    say "Installing QEMU would remove a package, so unpacking it into $root instead"
    mkdir -p "$root/packages"
    (
      cd "$root/packages" || exit
      awk '$1 == "Inst" { print $2 }' <<<"$plan" | xargs apt-get download -qq || exit
      for package in *.deb; do dpkg-deb --extract "$package" "$root" || exit; done
    )
    touch "$root/complete"
  fi
  mkdir -p target/bin
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
    "$(printf '%s:' "$root"/{,usr/}lib/*-linux-*)$root/usr/lib" "$root/usr/bin/$1" \
    >"target/bin/$1"
  chmod +x "target/bin/$1"
}

has_display() {
  [[ $OSTYPE == darwin* || -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]
}

# need_qemu_window COMMAND
need_qemu_window() {
  command -v "$1" >/dev/null || return
  [[ $("$1" -display help 2>/dev/null) =~ gtk|sdl|cocoa ]] || apt_install qemu-system-gui
}

# rp2040js and rp2350js, among the npm packages of the tests.
need_emulators() {
  need node nodejs
  [[ -d ../node_modules/rp2350js ]] && return
  need npm npm
  say "Installing the tests' npm packages into node_modules"
  npm ci --prefix ..
}
