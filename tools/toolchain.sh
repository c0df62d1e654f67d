# shellcheck shell=bash
# Installs the toolchain into the user's cache folder, so that every clone shares it. Sourced by
# `./run`, which sets $root.
: "${root:?}"
cache=${MESOSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mesoscope}

say() { echo "mesoscope: $*" >&2; }

# Prints the path of a conda client, fetching micromamba's official release if there is none.
conda_client() {
  local client platform
  for client in micromamba mamba conda "$cache/bin/micromamba"; do
    if command -v "$client"; then return; fi
  done
  case $(uname -sm) in
    "Linux x86_64") platform=linux-64 ;;
    "Linux aarch64") platform=linux-aarch64 ;;
    "Darwin x86_64") platform=osx-64 ;;
    "Darwin arm64") platform=osx-arm64 ;;
    *) say "install micromamba, mamba or conda first" && return 1 ;;
  esac
  say "fetching micromamba"
  client=$cache/bin/micromamba
  curl --fail --silent --show-error --location --create-dirs --output "$client.part" \
    "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" || return
  chmod +x "$client.part" && mv "$client.part" "$client" && echo "$client"
}

# ensure_environment NAME PACKAGE...: makes $cache/NAME, and makes it anew when the list changes.
ensure_environment() {
  local prefix=$cache/$1 client
  shift
  [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
  client=$(conda_client)
  say "installing $(basename "$prefix") into $cache (once)"
  rm -rf "$prefix"
  MAMBA_ROOT_PREFIX=$cache/mamba "$client" create --quiet --yes --prefix "$prefix" \
    --override-channels --channel conda-forge "$@" >&2
  echo "$*" >"$prefix/.packages"
}

# Prints the packages that an environment file lists.
packages_in() {
  local skip='^$'
  [[ $(uname) == Linux ]] || skip='# Linux only'
  grep -v "$skip" "$1" | sed -n '/^dependencies:/,$s/^ *- *\([^ ]*\).*/\1/p'
}

# Header-only libraries get a folder each, laid out as upstream lays them out: the environment's
# whole include/ holds native headers, which Emscripten must not see.
link_header_libraries() {
  local name inside header
  while read -r name inside header; do
    [[ -e $MESOSCOPE_LIBRARIES/$name/$inside/${header##*/} ]] && continue
    mkdir -p "$MESOSCOPE_LIBRARIES/$name/$inside"
    ln -sf "$cache/tools/include/$header" "$MESOSCOPE_LIBRARIES/$name/$inside/"
  done <<'LIST'
eigen . eigen3/Eigen
json include nlohmann
cli11 include CLI
fast_float include fast_float
nanoflann include nanoflann.hpp
unordered_dense include ankerl
LIST
}

# On Debian, libraries that must be compiled come from its source packages, with no root and no
# change to the system. Elsewhere CMake fetches the same versions from upstream.
fetch_debian_sources() {
  local archive work name package checksum tarball missing=()
  while read -r name package checksum; do
    [[ $name == '#'* || -d $MESOSCOPE_LIBRARIES/$name ]] || missing+=("$name $package $checksum")
  done <"$root/tools/debian-sources.txt"
  [[ ${#missing[@]} -gt 0 ]] && grep -qsx 'ID=debian' /etc/os-release || return 0

  # shellcheck disable=SC2016 # apt expands these fields.
  archive=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk -v release="$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)" \
      '$1 == release && $2 ~ /\/debian\/?$/ && !found { print $2; found = 1 }')
  [[ -n $archive ]] || return 0
  say "fetching library sources (once)"
  work=$(mktemp -d)
  mkdir -p "$work/lists/partial"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive trixie main" >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/sources.list" -o Dir::Etc::sourceparts=/dev/null
    -o "Dir::State::lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2
  for name in "${missing[@]}"; do
    read -r name package checksum <<<"$name"
    (cd "$work" && "${apt[@]}" source --tar-only "$package") >&2
    tarball=$(find "$work" -maxdepth 1 -name "${package}_*.orig.tar.[gx]z")
    sha256sum --check --quiet <<<"$checksum  $tarball" >&2
    mkdir "$work/$name"
    tar --extract --file "$tarball" --directory "$work/$name" --strip-components 1 --no-same-owner
    mv "$work/$name" "$MESOSCOPE_LIBRARIES/$name"
  done
  rm -rf "$work"
}

# ensure_node_modules FOLDER: installs what the folder's package-lock.json lists.
ensure_node_modules() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  (cd "$1" && npm ci --silent --ignore-scripts) >&2
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# ensure_system_packages PACKAGE...: the test browser and X server, the only things that need root.
ensure_system_packages() {
  local as_root=(env)
  if ! command -v apt-get >/dev/null; then
    say "these tests need your system's packages for: $*"
    return
  fi
  dpkg --status "$@" >/dev/null 2>&1 && return
  [[ $(id -u) -eq 0 ]] || as_root=(sudo)
  say "installing $*"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

use_toolchain() {
  # shellcheck disable=SC2046 # One word a package.
  ensure_environment tools $(packages_in "$root/environment.yml")
  # Emscripten's package pins binaryen 117, with which an optimised link fails, and LLVM 21, whose
  # clang-tidy is several times slower because it also searches the system's headers.
  ensure_environment newer binaryen=121 clang=22 clang-tools=22
  export PATH=$cache/tools/bin:$cache/newer/bin:$root/node_modules/.bin:$PATH
  export CC=clang CXX=clang++ CMAKE_PREFIX_PATH=$cache/tools
  export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  export EMSCRIPTEN_ROOT=$cache/tools/lib/emscripten-4.0.9
  export EM_BINARYEN_ROOT=$cache/newer EM_CACHE=$cache/emscripten
  export MESOSCOPE_CACHE=$cache MESOSCOPE_LIBRARIES=$cache/libraries
  # Without GNU libiconv's header the programs take iconv from the C library, and need no other.
  rm -f "$cache/tools/include/iconv.h"
  link_header_libraries
  fetch_debian_sources
  ensure_node_modules "$root"
}

# The peers are only ever needed by the benchmarks. graspologic pins an older NumPy than the rest.
use_peers() {
  # shellcheck disable=SC2046 # One word a package.
  ensure_environment peers $(packages_in "$root/native/bench/peers.yml")
  ensure_environment graspologic graspologic=3.4.1 future
  ensure_node_modules "$root/native/bench"
  export MESOSCOPE_PEERS=$cache/peers MESOSCOPE_GRASPOLOGIC=$cache/graspologic
}
