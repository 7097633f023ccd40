# shellcheck shell=bash
# Where a checkout keeps its runnable build, and whether that is current. Needs $root.

runtime=${root:?}/target/runtime

# A folder is newer too when a file has left it.
is_up_to_date() {
    local java
    [[ -f $runtime/started ]] && read -r java <"$runtime/java" && [[ -x $java ]] &&
        [[ -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main "$root"/scripts \
            -newer "$runtime/started" -print -quit) ]]
}
