#!/usr/bin/env bash
# Runs the built product under the real agent hosts, on Linux. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/../.."
suite=test/real-hosts

# Claude Code's sandbox needs the first two.
packages=(bubblewrap socat iproute2)
if ! command -v bwrap >/dev/null || ! command -v socat >/dev/null || ! command -v ip >/dev/null; then
  if [ "$(id -u)" != 0 ]; then
    echo "Run this first: sudo apt-get install --no-install-recommends ${packages[*]}" >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
fi

# The copy of the lock file is made last, so an interrupted install starts again.
if ! cmp -s $suite/package-lock.json $suite/node_modules/installed.json; then
  (cd $suite && npm ci --ignore-scripts --no-audit --no-fund)
  cp $suite/package-lock.json $suite/node_modules/installed.json
fi

namespaces=(--net)
[ "$(id -u)" = 0 ] || namespaces+=(--map-root-user)
exec unshare "${namespaces[@]}" sh -c 'ip link set lo up && exec "$@"' sh \
  node node_modules/vitest/vitest.mjs run --config $suite/vitest.config.ts "$@"
