#!/usr/bin/env bash
# Builds what the launcher runs: one jar, and ahead-of-time caches that spare each run the loading of its classes.
set -euo pipefail
# Under ibsim-run, the shim would take Maven's descriptors from 1024 up for its own.
unset LD_PRELOAD
cd "$(dirname "$0")/.."
root=$PWD
source scripts/checkout.sh
source scripts/toolchain.sh

fail() {
    echo "ibtwin: $1" >&2
    exit 2
}

if ! mkdir -p "$runtime" 2>/dev/null || [[ ! -w $runtime ]]; then
    fail "cannot build in $root; have its owner run ibtwin once, or use a copy of your own"
fi
exec 9>"$runtime/lock"
if command -v flock >/dev/null; then
    flock 9
fi
is_up_to_date && exit

find_jdk
find_maven
echo "ibtwin: building, since the sources are new" >&2
# Options meant for the product, such as a small heap, must not reach Maven or shape the cache.
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
rm -f "$runtime/started"
touch "$runtime/starting"
log=$runtime/build.log
if ! ./build --quiet -Dquick -Dmaven.test.skip --projects app --also-make package >"$log" 2>&1 9>&-; then
    head -n 20 "$log" >&2
    fail "the build failed; all of its output is in $log"
fi

scripts/install-jar.sh "$JAVA_HOME/bin/java" app/target/quick/ibtwin.jar "$runtime" >>"$log" 2>&1 9>&- ||
    fail "the build failed; all of its output is in $log"
echo "$JAVA_HOME/bin/java" >"$runtime/java"
mv -f "$runtime/starting" "$runtime/started"
