#!/bin/sh
# Builds a small repository whose handoff has been overtaken. Its dates are fixed, so its commit ids are too.
set -eu
mkdir "${1:?usage: build.sh NEW_FOLDER}"
cd "$1"

# Neither the caller's repository nor their settings may play a part.
unset $(git rev-parse --local-env-vars)
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=Example GIT_AUTHOR_EMAIL=example@example.com
export GIT_COMMITTER_NAME=Example GIT_COMMITTER_EMAIL=example@example.com

commit() {
	git add .
	GIT_AUTHOR_DATE=$1 GIT_COMMITTER_DATE=$1 git commit -q -m "$2"
}

git init -q -b main --object-format=sha1
echo 'package billing' >export.go
commit 2026-03-02T09:00:00Z 'Export invoices at night'

cat >HANDOFF.md <<'END'
# Handoff

Goal: Move invoice exports to the queue

Status: in progress

Updated: 2026-03-06T17:00:00Z

## Current state

The nightly job in `export.go` still does the work.

## Next steps

1. Write the queue consumer in `consumer.go`.
2. Delete the cron entry.

## Constraints

- Keep the CSV columns as they are.
END
commit 2026-03-06T17:00:00Z 'Write a handoff'

echo 'package billing' >consumer.go
commit 2026-03-09T11:00:00Z 'Add the queue consumer'
