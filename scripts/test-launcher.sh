#!/usr/bin/env bash
# Tries the launcher as users meet it, on a copy of the sources. It builds once, which is too slow for the unit tests.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/expect.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
copy="$scratch/with space"
mkdir "$copy"
git ls-files -z | xargs -0 cp --parents --target-directory "$copy"
cd "$scratch"
ln -s "with space/ibtwin" link
cp "$copy/examples/two-level.txt" fabric.txt

./link info fabric.txt >first.out 2>first.err &
./link info - <fabric.txt >second.out 2>second.err || cat second.err >&2
wait $!
expect 'two runs at once build once' "$(cat first.err second.err)" 'ibtwin: building, since the sources are new'
info=$(<first.out)
expect 'a build leaves standard input alone' "$(<second.out)" "$info"
expect 'the next run is silent' "$(./link info fabric.txt 2>&1)" "$info"
expect 'the cache is used' "$(IBTWIN_JAVA_OPTS=-XX:AOTMode=on ./link info fabric.txt 2>&1)" "$info"
for engine in packet flow; do
    expect "the $engine engine's cache is used" \
        "$(IBTWIN_JAVA_OPTS=-XX:AOTMode=on ./link simulate fabric.txt --workload shift --engine $engine 2>&1)" \
        "$(./link simulate fabric.txt --workload shift --engine $engine 2>&1)"
    # Each would cost a short run milliseconds. The JDK's own comparators are a common cause.
    IBTWIN_JAVA_OPTS=-Xlog:class+load:file=$engine.log ./link simulate fabric.txt --workload allreduce --engine $engine &>/dev/null
    expect "a simulation by ${engine}s generates no class" "$(grep Lambda $engine.log | grep -v 'shared objects file')" ''
done
expect 'a heap limit is taken' "$(JAVA_TOOL_OPTIONS=-Xmx64m ./link info fabric.txt 2>/dev/null)" "$info"
./link design --hosts 1024 -o large >/dev/null 2>&1
expect 'a run too big for memory is refused before it starts' \
    "$(IBTWIN_JAVA_OPTS=-Xmx48m ./link simulate large/fabric.txt --workload alltoall --size 256KiB 2>&1 |
        grep -c 'needs at least .* --engine flow')" 1
expect 'another collector is taken' "$(IBTWIN_JAVA_OPTS='-Xmx1g -XX:+UseZGC' ./link info fabric.txt 2>&1)" "$info"

cp fabric.txt réseau.txt
expect 'the C locale opens any name' "$(LC_ALL=C ./link info réseau.txt 2>&1)" "$info"
expect 'a closed pipe is no error' "$({ ./link export fabric.txt --as csv | true; } 2>&1)" ''
expect 'a full disk is an error' "$(./link info fabric.txt 2>/dev/null >/dev/full || echo $?)" 2

truncate --size 100 "$copy/target/runtime/full.aot"
expect 'a cache that does not fit is passed over' "$(./link info fabric.txt 2>&1)" "$info"

# Each half of the search for changes.
for module in app workload; do
    touch "$copy/$module/src/main/new"
    expect "a new file in $module is noticed" "$(root=$copy && source "$copy/scripts/checkout.sh" && is_up_to_date || echo no)" no
    rm "$copy/$module/src/main/new"
    touch "$copy/target/runtime/started"
    sleep 0.1 # Files' times are coarse, and the next change must be later than that.
done

echo 'no Java' >"$copy/fabric/src/main/java/Broken.java"
expect 'a new source is built, and its failure told' "$(./link --version 2>/dev/null || echo $?)" 2
