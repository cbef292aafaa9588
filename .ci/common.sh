# shellcheck shell=sh
# Sourced by each script in .ci/checks. It moves to the root of the checkout and provides:
#   $scratch                     a folder that is removed on exit
#   fail MESSAGE                 ends the check
#   need_apt PROGRAM [PACKAGE]   installs a Debian package unless the program is there
#   need_unpacked PROGRAM [PACKAGE]  the same into $scratch, for a package that would start a service
#   need_conda PROGRAM [PACKAGE] the same from conda-forge, and puts the program on PATH
#   need_quoted FILE PAGE...     fails unless the file has under thirty lines, and each page has it whole
set -eu
CDPATH='' cd -P -- "$(dirname -- "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    printf '%s: %s\n' "${0##*/}" "$1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_apt() {
    command -v "$1" >/dev/null && return
    command -v apt-get >/dev/null || fail "Install ${2:-$1} first."
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 install -y -qq \
        --no-install-recommends "${2:-$1}" >/dev/null
}

need_unpacked() {
    command -v "$1" >/dev/null && return
    as_root apt-get update -qq
    mkdir "$scratch/$1.deb"
    (cd "$scratch/$1.deb" && { apt-get download -qq "$1" || apt-get download -qq "${2:-$1}"; } 2>/dev/null) ||
        fail "Install $1 first."
    dpkg-deb --extract "$scratch/$1.deb"/*.deb "$scratch/debian"
    PATH=$PATH:$scratch/debian/usr/bin:$scratch/debian/usr/sbin
}

need_conda() {
    command -v "$1" >/dev/null && return
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/plaza-ci/${2:-$1}
    if [ ! -x "$prefix/bin/$1" ]; then
        command -v micromamba >/dev/null || fail "Install $1 first, or micromamba to fetch it."
        micromamba create -y -q -p "$prefix" -c conda-forge "${2:-$1}"
    fi
    PATH=$PATH:$prefix/bin
}

need_quoted() {
    quoted=$1
    shift
    [ "$(wc -l <"$quoted")" -lt 30 ] || fail "$quoted has thirty lines or more."
    for page; do
        case $(cat "$page") in
            *"$(cat "$quoted")"*) ;;
            *) fail "$page does not have $quoted as it is." ;;
        esac
    done
}
