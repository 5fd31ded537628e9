#!/bin/sh
# Put docinspect in your applications menu. Run this again if you move its folder.
set -eu

here=$(dirname "$(readlink -f "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/docinspect.desktop

# A desktop entry unescapes its command twice, and reads % as a field.
program=$(printf '%s' "$here/docinspect" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')

install -D -m 644 "$here/docinspect.svg" "$data/icons/hicolor/scalable/apps/docinspect.svg"
mkdir -p "$data/applications"
{
    grep -v '^Exec=' "$here/docinspect.desktop"
    printf 'Exec="%s" window %%F\n' "$program"
} >"$entry"
echo "docinspect is in your menu. To take it out, delete $entry"
