#!/usr/bin/env bash
# Tries the packages and the library as users meet them: away from the checkout, and with no Java on the PATH.
# It reuses the classes of an earlier build, and installs the library in Maven's local repository. Options go to Maven.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/expect.sh
source scripts/toolchain.sh
find_jdk
find_maven
checkout=$PWD
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" || true; rm -rf "$scratch"' EXIT
chmod 755 "$scratch"

# Prints the first block of a language in the library's page.
block() {
    awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$checkout/docs/library.md"
}

try_library() {
    local project=$scratch/project
    mkdir -p "$project/src/main/java"
    block xml >"$project/pom.xml"
    block java >"$project/src/main/java/Example.java"
    cp examples/two-level.txt "$project/fabric.txt"
    MAVEN_OPTS=--sun-misc-unsafe-memory-access=allow mvn --quiet --batch-mode --file "$project" \
        compile dependency:build-classpath -Dmdep.outputFile="$project/classpath"
    local class_path twin
    class_path=$(<"$project/classpath")
    expect "a project of its own runs the docs' example" \
        "$(cd "$project" && "$JAVA_HOME/bin/java" -cp "target/classes:$class_path" Example)" "$(block text)"
    twin=$(tr : '\n' <<<"$class_path" | grep /ibtwin-twin-)
    expect 'sources and Javadoc are installed' "$(ls "${twin%.jar}"-{javadoc,sources}.jar)" \
        "$(printf '%s\n' "${twin%.jar}"-{javadoc,sources}.jar)"
}

# Runs a command in place of this shell, as an ordinary user whose PATH has the usual programs but no Java.
become_user() {
    local drop=()
    ((EUID == 0)) && drop=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    cd "$scratch/work"
    exec "${drop[@]}" env -i PATH="$scratch/path" IBTWIN_JAVA_OPTS=-XX:AOTMode=on "$@"
}

# try_package WHAT LAUNCHER PREFIX
try_package() {
    local fabric=$3/share/doc/ibtwin/examples/two-level.txt address
    expect "$1 simulates, with its cache" \
        "$(become_user "$2" simulate "$fabric" --workload shift --size 1000 --json | grep -o '"delivered_bytes": *[0-9]*' | head -n 1 | tr -dc 0-9)" 32000
    expect "$1 emulates" "$(become_user "$2" emulate "$fabric" -- \
        sh -c 'twinctl link-down node32 >/dev/null && ibhosts' | wc -l)" 31

    expect "$1 keeps a history" \
        "$(become_user "$2" import "$fabric" --time now --history "${1##* }.db" | grep -o 'Added 1 snapshot')" 'Added 1 snapshot'

    become_user "$2" serve "$fabric" --port 0 >"$scratch/serve.out" 2>&1 &
    server=$!
    until address=$(grep -s -m 1 -o 'http://[^ ]*' "$scratch/serve.out"); do
        kill -0 "$server" || expect "$1 starts to serve" "$(<"$scratch/serve.out")" 'an address'
        sleep 0.1
    done
    expect "$1 serves" "$(curl --silent --fail --noproxy '*' "${address%/}/api/fabric" | grep -c node32)" 1
    kill "$server"
    wait "$server" || true
    server=
    rm "$scratch/serve.out"
}

scripts/package.sh "$@" install
try_library

mkdir "$scratch/path" "$scratch/with space"
mkdir -m 777 "$scratch/work"
find /usr/bin -mindepth 1 -maxdepth 1 ! -name 'java*' -exec ln -s -t "$scratch/path" {} +
tar --extract --file target/packages/*.tar.gz --strip-components 1 --directory "$scratch/with space"
ln -s 'with space/bin/ibtwin' "$scratch/link"
try_package 'the tarball' ../link "$scratch/with space"

dpkg-deb --extract target/packages/*.deb "$scratch/root"
usr=$scratch/root/usr
try_package 'the .deb' "$usr/bin/ibtwin" "$usr"
expect 'the man pages draw no warning' "$(man --warnings --local-file "$usr"/share/man/man1/*.gz 2>&1 >/dev/null)" ''
if command -v systemd-analyze >/dev/null; then
    # It looks for the program only where the package would have installed it.
    sed -i "s,^ExecStart=,&$usr/bin/," "$usr"/lib/systemd/system/*.service
    expect 'systemd accepts the units' "$(systemd-analyze verify --man=no "$usr"/lib/systemd/system/*.service 2>&1)" ''
fi
expect 'bash completes an option' "$(COMP_LINE='ibtwin route --eng' bash -c '
    source "$0"; COMP_WORDS=($COMP_LINE) COMP_CWORD=2; _complete_ibtwin 2>/dev/null; echo "${COMPREPLY[*]}"' \
    "$usr/share/bash-completion/completions/ibtwin")" --engine
