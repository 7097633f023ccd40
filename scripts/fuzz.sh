#!/usr/bin/env bash
# Usage: fuzz.sh [FAMILY [SECONDS]]
# Fuzzes a family of parsers with Jazzer, or each in turn, for ten minutes. See docs/limits.md.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh
find_jdk
read -r -a families <<<"${1:-fabrics configuration scenarios packets observations}"

./build --quiet -Dquick --activate-profiles fuzz --projects app --also-make test-compile
class_path=app/target/quick/test-classes:app/target/quick/classes:$(<app/target/quick/fuzz.classpath)

status=0
for family in "${families[@]}"; do
    work=target/fuzz/$family
    rm -rf "$work/findings"
    mkdir -p "$work/inputs" "$work/findings"
    # Jazzer tells findings apart by their stack traces, which Java would leave out of a frequent exception.
    "$JAVA_HOME/bin/java" -ea -Xmx2g -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow \
        -XX:+EnableDynamicAgentLoading --enable-native-access=ALL-UNNAMED \
        -Dfuzz.family="$family" -Dfuzz.work="$work" -cp "$class_path" com.code_intelligence.jazzer.Jazzer \
        --target_class=org.ibtwin.app.fuzz.Fuzzer --instrumentation_includes='org.ibtwin.**' --keep_going=0 \
        --reproducer_path="$work/findings" -artifact_prefix="$work/findings/" \
        -max_total_time="${2:-600}" -timeout=30 -report_slow_units=30 "$work/inputs" >"$work/log" 2>&1 || status=1
    echo "$family: $(tail -n 1 "$work/log"); the log is $work/log"
    if find "$work/findings" -type f | grep .; then
        status=1
    fi
done
exit $status
