# shellcheck shell=bash
# What the other scripts share: finding what is missing, and installing it.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# RUSTFLAGS replaces the flags in .cargo/config.toml, and llama.cpp is slow without this one.
if [[ -n ${RUSTFLAGS:-} && $RUSTFLAGS != *target-cpu* ]]; then
  export RUSTFLAGS="$RUSTFLAGS -C target-cpu=native"
fi

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf 'error: %s\n' "$*" >&2 && exit 1; }
has() { command -v "$1" >/dev/null; }
is_mac() { [[ $(uname) == Darwin ]]; }

# Whether version $1 is at least $2.
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -t. -k1,1n -k2,2n | head -n 1) == "$2" ]]; }

as_root() {
  if [[ $EUID == 0 ]]; then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    fail "This needs root, and there is no sudo. Run it as root, then try again: $*"
  fi
}

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

update_package_lists() {
  [[ -n ${lists_are_fresh:-} ]] || as_root apt-get update -qq >&2 || say "Some package lists could not be updated."
  lists_are_fresh=yes
}

is_available() {
  update_package_lists
  [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]
}

# Installs those of the given Debian packages that are missing.
need_packages() {
  if ! has apt-get; then
    say "This is not Debian or Ubuntu. If the next step fails, install your system's equivalents of: $*"
    return
  fi
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if [[ ${#missing[@]} -gt 0 ]]; then
    say "Installing system packages: ${missing[*]}"
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  fi
}

need_compilers() {
  has cargo || fail "Rust is missing. Install it with rustup, then try again."
  at_least "$(rustc --version | cut -d' ' -f2)" 1.95 || fail "Rust 1.95 or later is needed. Run: rustup update"
  has npm || fail "Node is missing. Install Node 20.19 or later, then try again."
  at_least "$(node --version | tr -d v)" 20.19 || fail "Node 20.19 or later is needed. Update it, then try again."
  if is_mac; then
    xcode-select -p >/dev/null 2>&1 || fail "Apple's compilers are missing. Run: xcode-select --install"
    has cmake || fail "CMake is missing. Run: brew install cmake"
  else
    need_packages build-essential ca-certificates clang cmake libclang-dev pkg-config
  fi
}

# Only for exported scripts and Python's linters. The app needs none.
need_python() {
  is_mac || has python3 || need_packages python3
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 10))' || fail "Python 3.10 or later is needed. Install it, then try again."
}

need_webview() {
  is_mac || need_packages libwebkit2gtk-4.1-dev librsvg2-dev
}

build_ui() {
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    say "Installing the UI's packages"
    npm ci --include=dev --no-audit --no-fund >&2
  fi
  if [[ ! -e ui/dist/index.html || -n $(find ui package-lock.json -path ui/dist -prune -o -type f -newer ui/dist/index.html -print) ]]; then
    say "Building the UI"
    npm run --silent build >&2
  fi
}

# Every cargo call takes the whole workspace. With other features, llama.cpp would be built again.
workspace=(--workspace --locked)
case ${PASSLIGHT_GPU:-} in
  '') ;;
  cuda | vulkan) workspace+=(--features "passlight-models/$PASSLIGHT_GPU") ;;
  *) fail "PASSLIGHT_GPU is \"$PASSLIGHT_GPU\". Set it to cuda or vulkan, or unset it. Metal needs no setting." ;;
esac

need_gpu_toolkit() {
  case ${PASSLIGHT_GPU:-} in
    cuda) has nvcc || fail "A CUDA build needs NVIDIA's CUDA toolkit. Install it, and put nvcc on the PATH." ;;
    vulkan)
      [[ -z ${VULKAN_SDK:-} ]] || return 0
      need_packages glslc libvulkan-dev spirv-headers
      pkg-config --atleast-version=1.3.272 vulkan || fail "This system's Vulkan headers are too old for llama.cpp. Install the Vulkan SDK, and set VULKAN_SDK."
      ;;
  esac
}

build() {
  need_gpu_toolkit
  build_ui
  say "Building. The first time, this takes about ten minutes on two cores."
  cargo build "${workspace[@]}" "$@"
  PASSLIGHT_BIN_DIR=$(target_folder)/debug
  export PASSLIGHT_BIN_DIR
}

# The programs as a package has them: for any processor, and with llama.cpp's libraries beside them.
build_release() {
  need_compilers
  need_webview
  need_packages patchelf
  need_gpu_toolkit
  build_ui
  say "Building a release. The first time, this takes about half an hour on two cores."
  local target llama
  target=$(target_folder)/portable
  # Empty flags take the place of those in .cargo/config.toml.
  llama=$(
    CARGO_ENCODED_RUSTFLAGS='' cargo build "${workspace[@]}" --release --target-dir "$target" --bins --example empty_window \
      --features passlight-models/portable --message-format json-render-diagnostics |
      node -p 'fs.readFileSync(0, "utf8").trim().split("\n").map((line) => JSON.parse(line))
        .find((news) => news.out_dir && news.package_id.includes("llama-cpp-sys")).out_dir'
  )
  export PASSLIGHT_BIN_DIR=$target/programs
  rm -rf "$PASSLIGHT_BIN_DIR"
  install -D -t "$PASSLIGHT_BIN_DIR" "$target"/release/{passlight,passlight-desktop}
  install -D -t "$PASSLIGHT_BIN_DIR/examples" "$target/release/examples/empty_window"
  cp --no-dereference "$llama"/lib*/{libggml*,libllama}.so.* "$llama"/backends/*.so "$PASSLIGHT_BIN_DIR"
  # shellcheck disable=SC2016
  find "$PASSLIGHT_BIN_DIR" -type f -exec patchelf --set-rpath '$ORIGIN' {} +
}

target_folder() {
  cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory'
}
