#!/usr/bin/env bash
# Runs, tests and measures Pocketgrid. Each command installs what it lacks, and says so first.
set -euo pipefail
cd "$(dirname "$0")"
. .ci/needs.sh

usage() {
  cat <<'END'
Usage: ./x COMMAND

  run [OPTION]...     Start the host with these options and, given a display, a simulated Pico
  test [PART]...      Run every lint and test, or only these parts:
                      lint, rust, clients, pages, window, firmware
  wasm                Build the pages' WebAssembly modules, after a change to the core
  firmware            Build the board images and print their sizes
  firmware qemu       Play the smallest image on an emulated Arm board
  firmware riscv      Play the colour image on an emulated RISC-V board
  bench [PART]...     Run every benchmark, or only these parts:
                      life, plane, census, 2048, window, streams, rooms, pages, firmware

./x bench also measures the peers whose programs these variables name: LIFEALG, GOL_ENGINES,
LIFELIB, APGSEARCH, NNEONNEO, COPY_LIFE, and BASELINE for another build of pocketgrid.
END
}

step() { say "" && say "== $*"; }

has_sdl() { pkg-config --exists sdl2 2>/dev/null || command -v sdl2-config >/dev/null; }

need_sdl() { has_sdl || apt_install libsdl2-dev; }

need_rust_tool() {
  cargo "$1" --version >/dev/null 2>&1 && return
  say "Installing the Rust component $2"
  rustup component add "$2"
}

need_node() {
  need node nodejs npm npm
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the npm packages of package.json into node_modules"
    npm ci --no-audit --no-fund --ignore-scripts
  fi
}

# Points PYTHON at an interpreter that has python-socketio.
need_python() {
  export PYTHON=${PYTHON:-$PWD/target/python/bin/python}
  "$PYTHON" -c 'import socketio, websocket, requests' 2>/dev/null && return
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  say "Installing python-socketio into target/python"
  python3 -m venv target/python
  PYTHON=$PWD/target/python/bin/python
  "$PYTHON" -m pip install -q --disable-pip-version-check 'python-socketio[client]>=5,<6'
}

# Debian's package would serve port 80 on every address, now and after each boot, so it is only
# unpacked.
need_nginx() {
  PATH=$PATH:/usr/sbin:$PWD/target/nginx/usr/sbin
  command -v nginx >/dev/null || apt_unpack nginx target/nginx
  nginx -v
}

# Runs the JavaScript tests that `find` lists, a file at a time, against the debug build.
node_tests() {
  local file files=()
  need_node
  need_sdl
  cargo build --locked --workspace
  while read -r file; do files+=("$file"); done < <(find "$@" -name '*.test.js' | sort)
  [ ${#files[@]} -gt 0 ] || die "there are no tests in $1"
  node --test --test-concurrency=1 --test-reporter=spec "${files[@]}"
}

test_lint() {
  need_rust_tool fmt rustfmt
  need_rust_tool clippy clippy
  need shellcheck shellcheck
  need_sdl
  need_node
  cargo fmt --all --check
  cargo fmt --manifest-path core/fuzz/Cargo.toml --check
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --locked -p pocketgrid-core --no-default-features -- -D warnings
  cargo clippy --locked -p pocketgrid-core --features plane -- -D warnings
  cargo clippy --locked --manifest-path core/fuzz/Cargo.toml --no-default-features \
    --target-dir target -- -D warnings
  RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps -p pocketgrid-core --all-features
  npx prettier --log-level warn --check '**/*.{js,ts,css}'
  npx eslint --max-warnings 0
  npx tsc -p host/pages/web
  npx tsc -p host/pages/web/offline
  shellcheck -x x .ci/run firmware/make firmware/*.sh
}

test_rust() {
  need redis-server redis-server bgolly golly parallel parallel
  need_sdl
  local patterns=$PWD/../shared/patterns
  [ ! -d "$patterns" ] || export POCKETGRID_PATTERNS=${POCKETGRID_PATTERNS:-$patterns}
  # A test that needs more than Rust is marked as ignored. All of those run here, but for these.
  local left=(an_hour_on_every_size the_largest_files collection:: golly_5_gives)
  [ -n "${POCKETGRID_PATTERNS:-}" ] || left+=(published::)
  cargo test --locked --workspace -- --include-ignored "${left[@]/#/--skip=}"
  cargo test --locked --workspace --tests -- "${left[@]}" 2>/dev/null | grep -F '... ignored'
}

test_clients() {
  need redis-server redis-server openssl openssl
  need_python
  [ "$(uname)" != Linux ] || need_nginx
  node_tests host/tests -not -path '*/pages/*'
}

test_pages() {
  need chromium chromium
  command -v firefox >/dev/null || need firefox-esr firefox-esr
  node_tests host/tests/pages
}

test_window() {
  need Xvfb xvfb xdotool xdotool xclip xclip redis-server redis-server
  node_tests sim/tests
}

test_firmware() {
  need_node
  firmware/make check
  node_tests firmware/tests
}

bench_life() {
  need bgolly golly
  cargo bench --locked --bench life -- ${LIFEALG:+--lifealg "$LIFEALG"} \
    ${BASELINE:+--baseline "$BASELINE"}
}

bench_plane() {
  need bgolly golly
  cargo bench --locked --bench plane -- ${GOL_ENGINES:+--gol-engines "$GOL_ENGINES"} \
    ${LIFELIB:+--lifelib "$LIFELIB"} ${BASELINE:+--baseline "$BASELINE"}
}

bench_census() { cargo bench --locked --bench census -- ${APGSEARCH:+--apgsearch "$APGSEARCH"}; }

bench_2048() {
  cargo bench --locked -p pocketgrid-core --bench slides
  cargo bench --locked --bench autoplay -- ${NNEONNEO:+--nneonneo "$NNEONNEO"}
}

# Runs a load generator against the release build.
node_bench() {
  need_node
  cargo build --locked --release
  POCKETGRID=$PWD/target/release/pocketgrid node "host/benches/$1.js" "${@:2}"
}

bench_window() {
  need Xvfb xvfb xdotool xdotool bgolly golly
  need_sdl
  need_node
  cargo build --locked --release --workspace
  POCKETGRID_SIM=$PWD/target/release/pocketgrid-sim node sim/benches/window.js \
    /usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz
}

bench_streams() {
  node_bench streams
  node_bench streams-load
  node_bench streams-load --greedy 2
}

bench_rooms() {
  node_bench rooms
  node_bench rooms busy --scale 1.8
}

bench_pages() {
  need chromium chromium bgolly golly
  NATIVE=$(cargo bench --locked -p pocketgrid-wasm)
  export NATIVE
  node_bench pages
}

bench_firmware() { firmware/make bench; }

# each COMMAND PART...: runs COMMAND_PART for every part.
each() {
  local command=$1 part
  shift
  for part; do
    declare -F "${command}_$part" >/dev/null || { usage >&2 && exit 2; }
  done
  for part; do
    step "$command $part"
    "${command}_$part"
  done
  step "$command: done in $SECONDS s"
}

wasm() {
  need node nodejs
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; then
    say "Installing Rust's wasm32-unknown-unknown target with rustup"
    rustup target add wasm32-unknown-unknown
  fi
  node host/pages/wasm/build.js
}

has_display() { [ "$(uname)" = Darwin ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; }

run() {
  local programs=${CARGO_TARGET_DIR:-target}/release
  cargo build --locked --release -p pocketgrid
  if ! has_display; then
    say "There is no display, so only the host starts."
  elif ! need_sdl; then
    say "The window needs SDL2, so only the host starts."
  elif ! cargo build --locked --release -p pocketgrid -p pocketgrid-sim; then
    say "The window could not be built, so only the host starts."
  else
    "$programs/pocketgrid-sim" --display 240x240 &
    window=$!
    "$programs/pocketgrid" serve "$@" &
    host=$!
    trap 'kill "$window" "$host" 2>/dev/null; wait' EXIT
    wait "$host"
    return
  fi
  exec "$programs/pocketgrid" serve "$@"
}

command=${1:-help}
shift || true
case $command in
  help | -h | --help) usage && exit ;;
  run | test | wasm | firmware | bench) ;;
  *) usage >&2 && exit 2 ;;
esac
command -v cargo >/dev/null || die "Rust is not installed: see https://rustup.rs"
need cc build-essential
case $command in
  run) run "$@" ;;
  wasm) wasm ;;
  firmware) exec firmware/make "${@:-images}" ;;
  test)
    [ $# -gt 0 ] || set -- lint rust clients pages window firmware
    each test "$@"
    ;;
  bench)
    [ $# -gt 0 ] || set -- life plane census 2048 window streams rooms pages firmware
    each bench "$@"
    ;;
esac
