#!/bin/sh
# Gives the tests a nats-server and a browser, with whichever package manager is at hand.
set -eu
has() { command -v "$1" >/dev/null; }
[ "$(id -u)" = 0 ] && as_root= || as_root=sudo
if has nats-server && has chromium; then
    exit 0
elif has apt-get; then
    $as_root apt-get update -qq
    has chromium || $as_root apt-get install -qq --yes --no-install-recommends chromium >/dev/null
    # Unpacked rather than installed, so that no system service is started.
    mkdir -p .tools/bin
    cd .tools
    apt-get download nats-server
    dpkg-deb --extract nats-server_*.deb nats
    cp "$(find nats -type f -name nats-server -perm -u+x -size +1M)" bin/
else
    echo "The tests need nats-server and chromium on the PATH. Install them, and run this again." >&2
    exit 1
fi
