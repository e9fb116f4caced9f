#!/usr/bin/env bash
# Installs into a scratch folder, and runs the main job with what was installed.
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
"$1" --install "$2" --prefix "$prefix"
cd "$prefix"
bin/trestle --version
bin/trestle-cli demo levels
bin/trestle-cli set levels/rac1_disc.iso --level 1 tie/0 position=1,2,3 -o out.iso
bin/trestle-cli show out.iso --level 1 tie/0 | grep -E '^position +1,2,3$'
