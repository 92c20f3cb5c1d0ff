# shellcheck shell=bash
# Sourced by every script. Each `need_*` uses what is installed, and otherwise installs it outside the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

TOOLS="${AVATAR_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/leptos-avatar-actions}"
DOWNLOADS="${AVATAR_DOWNLOADS-https://github.com}"
RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
export PATH="$TOOLS/conda/bin:$TOOLS/bin:$PATH"
TARGET="${CARGO_TARGET_DIR:-$PWD/target}"
export CARGO_TARGET_DIR="$TARGET"

# Standard output is kept for results.
note() { echo "==> $*" >&2; }
fail() { echo "error: $*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

from_conda() {
  has micromamba || return 1
  note "installing $* from conda-forge"
  local verb=create
  [[ -d "$TOOLS/conda/conda-meta" ]] && verb=install
  micromamba "$verb" --yes --quiet --prefix "$TOOLS/conda" --channel conda-forge "$@" >&2 && hash -r
}

# Takes the program $1 from its makers' archive at the path $2, which goes on with this machine's target.
from_makers() {
  [[ -n $DOWNLOADS ]] || return 1
  note "downloading $1"
  local host folder="$TOOLS/download" program
  host=$(rustc --print host-tuple)
  rm -rf "$folder" && mkdir -p "$folder" "$TOOLS/bin" &&
    curl --fail --silent --show-error --location --connect-timeout 10 --max-time 300 \
      "$DOWNLOADS/$2-${host/x86_64-unknown-linux-gnu/x86_64-unknown-linux-musl}.tar.gz" | tar -xzf - -C "$folder" &&
    program=$(find "$folder" -type f -name "$1") && "$program" --version >&2 &&
    mv "$program" "$TOOLS/bin" && rm -rf "$folder" && hash -r
}

from_cargo() {
  note "building $1, which takes a minute or more the first time"
  CARGO_TARGET_DIR="$TOOLS/build" cargo install --quiet --root "$TOOLS" "$@" >&2 && rm -rf "$TOOLS/build" && hash -r
}

from_apt() {
  has apt-get && [[ $EUID == 0 ]] || return 1
  note "installing $* with apt"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@"; } >&2
}

need_rust() {
  has cargo || from_conda "rust=$RUST_VERSION" || fail "Rust is needed: see https://rustup.rs"
}

has_wasm_target() { [[ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]]; }

need_wasm_target() {
  need_rust
  has_wasm_target && return
  has rustup && rustup target add wasm32-unknown-unknown >&2 2>/dev/null && has_wasm_target && return
  from_conda "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION" ||
    fail "the wasm target is needed: run \`rustup target add wasm32-unknown-unknown\`"
}

# The CLI must be the very version of the crate.
need_wasm_bindgen() {
  local version
  version=$(awk -F'"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)
  [[ "$(wasm-bindgen --version 2>/dev/null)" == "wasm-bindgen $version"* ]] && return
  from_makers wasm-bindgen "wasm-bindgen/wasm-bindgen/releases/download/$version/wasm-bindgen-$version" && return
  # Most of the package is a test runner, so only the crates that rewrite a module are optimised.
  from_cargo wasm-bindgen-cli --version "$version" --bin wasm-bindgen --force --no-default-features \
    --config=profile.release.opt-level=0 \
    --config=profile.release.package.{walrus,wasmparser,wasm-encoder,wasm-bindgen-cli-support}.opt-level=1
}

need_trunk() {
  need_wasm_target
  has trunk || from_makers trunk "trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk" ||
    from_conda trunk || from_cargo trunk --version "$TRUNK_VERSION" --locked
  need_wasm_bindgen
}

need_wasm_opt() {
  has wasm-opt || from_conda binaryen || from_cargo wasm-opt --locked
}

need_semver_checks() {
  has cargo-semver-checks || from_cargo cargo-semver-checks --version 0.51.0 --locked --debug
}

need_redis() {
  has redis-server || from_conda redis-server || from_apt redis-server || fail "redis-server is needed: see https://redis.io"
}

need_shellcheck() {
  has shellcheck || from_conda shellcheck || from_apt shellcheck || fail "shellcheck is needed: see https://www.shellcheck.net"
}

# Installs the packages of the folder $1, unless they are as its lock file says.
need_node_modules() {
  has npm || from_conda nodejs || fail "Node.js 20 or later is needed: see https://nodejs.org"
  [[ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]] ||
    (cd "$1" && npm ci --silent --no-audit --no-fund >&2)
}

# Sets CHROMIUM to a browser on this machine, or leaves it empty for Playwright's own.
need_chromium() {
  need_node_modules tests/browser
  find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }
  export CHROMIUM="${CHROMIUM:-$(find_chromium || { from_apt chromium && find_chromium; })}"
  [[ -n $CHROMIUM ]] || (cd tests/browser && npx playwright install chromium >&2)
}

# Builds the example or test app named $1 into $TARGET/sites, where the browser tests look for it.
build_site() {
  need_trunk
  note "building $1"
  (cd "$(site_folder "$1")" && trunk build --quiet --dist "$TARGET/sites/$1" >&2)
}

site_folder() {
  if [[ -d "examples/$1" ]]; then echo "examples/$1"; else echo "tests/$1"; fi
}

# Runs one project of tests/browser/playwright.config.ts.
playwright() {
  need_chromium
  (cd tests/browser && npx playwright test --project="$1" "${@:2}")
}

require_site() {
  [[ -f "examples/$1/index.html" ]] ||
    fail "name an example that trunk builds: $(find examples -maxdepth 2 -name index.html | cut -d/ -f2 | sort | xargs)"
}

# Builds examples/fullstack twice: the server, and the page's code into $TARGET/sites/fullstack.
build_fullstack() {
  need_wasm_target
  need_wasm_bindgen
  note "building fullstack"
  cargo build --quiet --package fullstack
  cargo build --quiet --package fullstack --target wasm32-unknown-unknown
  wasm-bindgen --target web --no-typescript --out-dir "$TARGET/sites/fullstack" \
    "$TARGET/wasm32-unknown-unknown/debug/fullstack.wasm"
}
