# shellcheck shell=bash
# Finds a JDK 25 and Maven, or installs them into the user's cache. The launchers source this.

toolchain_cache=${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/ibtwin

# install_from_conda FOLDER PACKAGE WHAT_TO_INSTALL
install_from_conda() {
    local tool
    for tool in micromamba mamba conda; do
        if command -v "$tool" >/dev/null; then
            echo "ibtwin: installing $2 into $1" >&2
            "$tool" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2" >&2 && return
        fi
    done
    echo "ibtwin: install $3, or micromamba so that ibtwin can fetch it" >&2
    exit 2
}

is_jdk25() {
    [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") == *'JAVA_VERSION="25'[.\"]* ]]
}

# Exports JAVA_HOME.
find_jdk() {
    local javac on_path='' home cached=$toolchain_cache/jdk/lib/jvm
    if javac=$(command -v javac); then
        on_path=$(readlink -f "$javac")
    fi
    for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* \
        /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "$cached"; do
        if is_jdk25 "$home"; then
            export JAVA_HOME=$home
            return
        fi
    done
    install_from_conda "$toolchain_cache/jdk" 'openjdk=25' 'a JDK 25 and point JAVA_HOME at it'
    export JAVA_HOME=$cached
}

# Puts mvn on the PATH.
find_maven() {
    command -v mvn >/dev/null && return
    [[ -x $toolchain_cache/maven/bin/mvn ]] || install_from_conda "$toolchain_cache/maven" maven 'Maven 3.8 or later'
    PATH=$PATH:$toolchain_cache/maven/bin
}
