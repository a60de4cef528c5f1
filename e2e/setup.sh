#!/bin/sh
# Sets up what tests and benchmarks need. A step that is already done costs nothing.
#
#   system          PostgreSQL, Chromium, Node.js, a C compiler, curl, git and jq; installed from Debian when run as root
#   packages        the npm packages of e2e/package.json, under .tools/
#   golangci-lint   built once into the user's cache; prints its path
#   opa             the same, for the benchmark's baseline
set -eu
cd "$(dirname "$0")/.."

has() {
	for program; do command -v "$program" >/dev/null && return; done
	return 1
}

system() {
	missing=
	has initdb /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb /opt/homebrew/opt/postgresql@*/bin/initdb || missing="$missing postgresql"
	has "${USHER_TEST_CHROMIUM:-chromium}" chromium-browser google-chrome || missing="$missing chromium"
	has npm || missing="$missing nodejs npm"
	has cc || missing="$missing gcc libc6-dev"
	for program in curl git jq; do has $program || missing="$missing $program"; done
	[ -n "$missing" ] || return 0
	if [ "$(id -u)" != 0 ] || ! has apt-get; then
		echo "The tests need:$missing. On Debian: sudo apt-get install$missing" >&2
		echo "A Chromium or Chrome that is not on PATH can be named in USHER_TEST_CHROMIUM." >&2
		exit 1
	fi
	apt-get update -qq
	# shellcheck disable=SC2086 # One word a package.
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing fonts-liberation
}

packages() {
	cmp -s e2e/package.json .tools/installed.json && return
	mkdir -p .tools/playwright
	cp e2e/package.json .tools/package.json
	npm install --prefix .tools --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error >&2
	# playwright-go looks for its driver in a folder named package.
	ln -sfn ../node_modules/playwright-core .tools/playwright/package
	cp e2e/package.json .tools/installed.json
}

# go_program NAME PACKAGE VERSION
go_program() {
	folder="${XDG_CACHE_HOME:-$HOME/.cache}/usher/$1-$3"
	if [ ! -x "$folder/$1" ]; then
		echo "Building $1 $3, once. This takes a few minutes." >&2
		GOBIN="$folder" nice go install "$2@$3" >&2
	fi
	echo "$folder/$1"
}

for step; do
	case $step in
	system | packages) "$step" ;;
	golangci-lint) go_program golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint v2.12.2 ;;
	opa) go_program opa github.com/open-policy-agent/opa v1.22.4 ;;
	*) echo "Unknown step: $step" >&2 && exit 2 ;;
	esac
done
