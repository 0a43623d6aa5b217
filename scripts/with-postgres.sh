#!/usr/bin/env bash
# Runs a command beside a throwaway Postgres on loopback. POSTGRES_SETTINGS may hold lines for its configuration.
#
# The command gets:
#   TEST_POSTGRES      the cluster's URL, without a database name; the database `postgres` exists.
#                      The user `guarded` needs the password `hunter2`
#   TEST_POSTGRES_CA   the authority behind its TLS certificate, which is for 127.0.0.1
#   TEST_POSTGRES_CTL  a script that runs pg_ctl on this cluster, as in `"$TEST_POSTGRES_CTL" stop -m immediate`
set -euo pipefail

# Debian keeps the server's programs off the PATH, and for most users PgBouncer too.
for folder in /usr/sbin /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
if ! command -v initdb >/dev/null; then
    echo "Postgres is not installed; on Debian: apt-get install postgresql" >&2
    exit 1
fi

home=$(mktemp -d)
as_owner=()
if [ "$(id -u)" = 0 ]; then
    # Postgres refuses to run as root.
    chown nobody "$home"
    as_owner=(runuser -u nobody --)
fi
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')

export TEST_POSTGRES=postgres://spielleiter@127.0.0.1:$port TEST_POSTGRES_CA=$home/ca.crt TEST_POSTGRES_CTL=$home/ctl
cat >"$TEST_POSTGRES_CTL" <<SCRIPT
#!/bin/sh
cd / && exec ${as_owner[*]} "$(command -v pg_ctl)" --silent --wait --timeout=300 -D "$home/data" -l "$home/log" "\$@" >/dev/null
SCRIPT
chmod +x "$TEST_POSTGRES_CTL"
trap '"$TEST_POSTGRES_CTL" stop -m immediate || true; rm -rf "$home"' EXIT

cd "$home"
"${as_owner[@]}" "$(command -v initdb)" --no-sync --auth=trust --username=spielleiter --encoding=UTF8 --locale=C -D data >/dev/null
new_certificate() { "${as_owner[@]}" openssl req -x509 -newkey rsa:2048 -nodes "$@" 2>/dev/null; }
new_certificate -subj /CN=authority -keyout ca.key -out ca.crt
new_certificate -subj /CN=postgres -keyout data/server.key -out data/server.crt -CA ca.crt -CAkey ca.key \
    -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1
cat >>data/postgresql.conf <<SETTINGS
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
ssl = on
${POSTGRES_SETTINGS:-}
SETTINGS
printf 'host all %s 127.0.0.1/32 %s\n' guarded scram-sha-256 all trust >data/pg_hba.conf
cd "$OLDPWD"
"$TEST_POSTGRES_CTL" start
psql "$TEST_POSTGRES/postgres" -Xqc "SET password_encryption = 'scram-sha-256'; CREATE USER guarded SUPERUSER PASSWORD 'hunter2'"

"$@"
