#!/bin/sh
# Runs PostgreSQL with these arguments. The first start makes a password, and a database that only this password opens.
# Each appears under its own name only when it is complete, so the next start completes one that was cut short.
set -eu
umask 077
: "${PGDATA:?}" "${DATABASE_PASSWORD_FILE:?}"

# Takes no connections. A statement that fails is not logged, since it may hold the password.
administer() {
  postgres --single -D "$1" -c exit_on_error=on -c log_min_error_statement=panic postgres >/dev/null
}

if [ ! -d "$PGDATA" ]; then
  draft=$PGDATA.new
  rm -rf "$draft" "$DATABASE_PASSWORD_FILE"
  initdb --pgdata="$draft" --username=postgres --auth=reject --encoding=UTF8 --locale=C >/dev/null
  printf '%s\n' 'create role tabella login' 'create database tabella owner tabella' | administer "$draft"
  echo 'host tabella tabella all scram-sha-256' >"$draft/pg_hba.conf"
  sync "$draft/pg_hba.conf"
  mv "$draft" "$PGDATA"
fi

if [ ! -s "$DATABASE_PASSWORD_FILE" ]; then
  draft=$DATABASE_PASSWORD_FILE.new
  od -An -v -N32 -tx1 /dev/urandom | tr -d ' \n' >"$draft"
  echo "alter role tabella password '$(cat "$draft")'" | administer "$PGDATA"
  sync "$draft"
  mv "$draft" "$DATABASE_PASSWORD_FILE"
fi

exec postgres -c unix_socket_directories= "$@"
