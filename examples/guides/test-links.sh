#!/bin/sh
# A test of a site's own health check. Run it as:
#   ibtwin emulate examples/two-level.txt -- sh examples/guides/test-links.sh
set -e

# The tool under test. It knows nothing of the twin.
check_links() {
    down=$(iblinkinfo --line | grep -c 'Down/' || true)
    echo "ports down: $down"
    [ "$down" -eq "$1" ]
}

check_links 0
twinctl link-down leaf1:9
twinctl wait
check_links 2
twinctl link-up leaf1:9
twinctl wait
check_links 0
echo passed
