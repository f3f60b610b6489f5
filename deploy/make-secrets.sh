#!/bin/sh
# Prints new passwords for the bundled servers, and the settings made of them. docs/deployment.md says where they go.
set -eu
secret() { echo "p$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"; }
nats=$(secret) postgres=$(secret)
cat <<END
NATS_PASSWORD=$nats
POSTGRES_PASSWORD=$postgres
LECTERN_NATS_URL=nats://lectern:$nats@nats:4222
LECTERN_DATABASE_URL=postgresql://lectern:$postgres@postgres${1:+.$1.svc}:5432/lectern?sslmode=disable
LECTERN_S3_ACCESS_KEY=lectern
LECTERN_S3_SECRET_KEY=$(secret)
LECTERN_SERVICE_TOKEN=$(secret)
END
