#!/bin/sh
# Installs Pango, which pip can't, if it is missing. $1 is the Python to ask.
set -eu

if "$1" -c '
from sheetgen.render.pango import loading_pango
with loading_pango():
    import weasyprint' >/dev/null 2>&1; then
  exit 0
fi

sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo "
if command -v apt-get >/dev/null; then
  install="${sudo}apt-get update && ${sudo}apt-get install -y libpango-1.0-0 libpangoft2-1.0-0"
elif command -v dnf >/dev/null; then
  install="${sudo}dnf install -y pango"
elif command -v pacman >/dev/null; then
  install="${sudo}pacman -S --needed --noconfirm pango"
elif command -v apk >/dev/null; then
  install="${sudo}apk add pango"
elif command -v brew >/dev/null; then
  install="brew install pango"
else
  echo "PDFs need Pango. Install it with your system's package manager." >&2
  exit 0
fi

echo "PDFs need Pango, which is missing. Installing with:"
echo "  $install"
sh -c "$install" || echo "That failed. Without Pango, sheetgen does everything but PDFs." >&2
