#!/bin/sh
# Gives the tests a nats-server, with whichever package manager is at hand.
set -eu
has() { command -v "$1" >/dev/null; }
if has nats-server; then
    exit 0
elif has apt-get; then
    [ "$(id -u)" = 0 ] && as_root= || as_root=sudo
    # Unpacked rather than installed, so that no system service is started.
    $as_root apt-get update -qq
    mkdir -p .tools/bin
    cd .tools
    apt-get download nats-server
    dpkg-deb --extract nats-server_*.deb nats
    cp "$(find nats -type f -name nats-server -perm -u+x -size +1M)" bin/
elif has brew; then
    brew install nats-server
else
    echo "The tests need nats-server on the PATH. Install it, and run this again." >&2
    exit 1
fi
