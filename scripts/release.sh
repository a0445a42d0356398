#!/usr/bin/env bash
# Packs a release archive for this machine, and checks that the program in it works outside the checkout.
#
#   scripts/release.sh [FOLDER]    writes it there, or in target/dist, and prints its path
#
# With UNDERCROFT_PROGRAM, that program is packed and nothing is built.
set -euo pipefail

project="$(cd "$(dirname "$0")/.." && pwd)"
mkdir -p "${1:-$project/target/dist}"
destination="$(cd "${1:-$project/target/dist}" && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

host="$(rustc --print host-tuple)"
case "$host" in
  *windows*) executable=undercroft.exe ;;
  *) executable=undercroft ;;
esac

program="${UNDERCROFT_PROGRAM:-}"
if [ -z "$program" ]; then
  cargo install --locked --path "$project" --root "$work/built"
  program="$work/built/bin/$executable"
fi

version="$("$program" --version)"
name="undercroft-${version##* }-$host"
staged="$work/staged/$name"
mkdir -p "$staged/completions"
cp "$program" "$staged/$executable"
# The manual links to the content, which is also what homebrew is copied from.
(cd "$project" && cp -R README.md CHANGELOG.md NOTICE.md LICENSE-APACHE LICENSE-MIT content docs examples "$staged")
rm -r "$staged/content/Cargo.toml" "$staged/content/src"
cp "$project/crates/present/fonts/OFL.txt" "$staged/LICENSE-FONTS"
for completion in bash:undercroft.bash zsh:_undercroft fish:undercroft.fish powershell:_undercroft.ps1; do
  "$program" completions "${completion%:*}" >"$staged/completions/${completion#*:}"
done
# Without the variable, macOS adds a hidden twin of each file.
COPYFILE_DISABLE=1 tar -czf "$work/$name.tar.gz" -C "$work/staged" "$name"

mkdir "$work/unpacked"
tar -xzf "$work/$name.tar.gz" -C "$work/unpacked"
cd "$work/unpacked/$name"
expect() {
  "./$executable" --data "$work/data" --seed 1 "${@:2}" >"$work/said"
  grep -q "$1" "$work/said" || {
    echo "error: \`undercroft ${*:2}\` did not say \"$1\"" >&2
    exit 1
  }
}
expect "Brynja" campaign new home --party examples/parties/lantern-company.yaml
expect '"fits": true' encounter build --party home --difficulty hard --json
expect "Wrote" dungeon generate --campaign home --rooms 2 --out floor.html
expect "fight_started" play --campaign home --dungeon "old toll house" --auto --json

mv "$work/$name.tar.gz" "$destination"
echo "$destination/$name.tar.gz"
