#!/bin/sh
# Usage: install.sh WHAT APT_PACKAGES HOMEBREW_FORMULA
# Installs a system package that is missing, and says so first.
set -eu

if command -v apt-get >/dev/null; then
    echo "$1 is missing; installing it with apt: $2"
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # the packages are separate words
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $2
elif command -v brew >/dev/null; then
    echo "$1 is missing; installing it with Homebrew: $3"
    brew install "$3"
else
    echo "$1 is missing, and neither apt nor Homebrew is here; see docs/platforms.md" >&2
    exit 1
fi
