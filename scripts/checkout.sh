# shellcheck shell=bash
# Where a checkout keeps its runnable build, and whether that is current. Needs $root.

runtime=${root:?}/target/runtime

is_up_to_date() {
    local java
    [[ -f $runtime/started ]] && read -r java <"$runtime/java" && [[ -x $java ]] && [[ -z $(find_changes) ]]
}

# Ends its shell. A folder is newer too when a file has left it. Each run waits for this, so two cores share the search.
find_changes() {
    local newer=(-newer "$runtime/started" -print -quit)
    find "$root"/[a-l]*/src/main "$root"/*/pom.xml "$root"/pom.xml "$root"/scripts "${newer[@]}" &
    exec find "$root"/[!a-l]*/src/main "${newer[@]}"
}
