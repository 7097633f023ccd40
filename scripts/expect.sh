# shellcheck shell=bash
# What the test scripts share.

# expect WHAT ACTUAL EXPECTED
expect() {
    if [[ $2 != "$3" ]]; then
        printf 'failed: %s\nexpected: %s\n but was: %s\n' "$1" "$3" "$2" >&2
        exit 1
    fi
    echo "ok: $1"
}
