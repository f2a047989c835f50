#!/bin/sh
# Installs GM Screen for this user, or with --uninstall removes it. Campaigns and settings are left alone.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
data=${XDG_DATA_HOME:-$HOME/.local/share}
target=$data/gm-screen-program
link=$HOME/.local/bin/gm-screen
entry=$data/applications/gm-screen.desktop
# Only these are copied or removed, in case a campaign was saved among them.
parts='gm-screen _internal desktop licences install.sh LICENSE NOTICES.md'

refresh() {
    update-mime-database "$data/mime" 2>/dev/null || true
    update-desktop-database "$data/applications" 2>/dev/null || true
    # A newer date tells the desktop that its icon cache is stale.
    touch -c "$data/icons/hicolor"
}

# The program's path as the Desktop Entry Specification wants it. xdg-open misreads quotes, so only if needed.
launch_path() {
    case $target in
    *[!A-Za-z0-9/._-]*)
        printf '"%s"' "$(printf '%s' "$target/gm-screen" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')" ;;
    *) printf '%s' "$target/gm-screen" ;;
    esac
}

install_program() {
    # An old version stays whole until the new one has been copied in full.
    draft=$target/.new
    rm -rf "$draft"
    mkdir -p "$draft"
    trap 'rm -rf "$draft"' EXIT
    for part in $parts; do cp -RP "$here/$part" "$draft/"; done
    for part in $parts; do
        rm -rf "${target:?}/$part"
        mv "$draft/$part" "$target/"
    done

    mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor" "${link%/*}"
    cp -R "$target/desktop/icons/." "$data/icons/hicolor/"
    cp "$target/desktop/gm-screen.xml" "$data/mime/packages/"
    {
        grep -v '^Exec=' "$target/desktop/gm-screen.desktop"
        printf 'Exec=%s %%f\n' "$(launch_path)"
    } >"$entry"
    # A command of this name from pip is not ours to replace.
    [ -e "$link" ] || ln -sf "$target/gm-screen" "$link"
    refresh
    printf 'GM Screen is in the menu. To remove it, run:\n  "%s" --uninstall\n' "$target/install.sh"
}

remove_program() {
    [ "$(readlink "$link")" != "$target/gm-screen" ] || rm "$link"
    rm -f "$entry" "$data/mime/packages/gm-screen.xml" "$data"/icons/hicolor/*/apps/gm-screen.png \
        "$data/icons/hicolor/scalable/apps/gm-screen.svg"
    for part in $parts; do rm -rf "${target:?}/$part"; done
    rmdir "$target" 2>/dev/null || true
    refresh
    echo 'GM Screen is removed. Campaigns and settings are kept.'
}

case "$*" in
'') install_program ;;
--uninstall) remove_program ;;
*)
    echo 'Usage: install.sh [--uninstall]' >&2
    exit 2
    ;;
esac
