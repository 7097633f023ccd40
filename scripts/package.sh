#!/usr/bin/env bash
# Builds a tarball and a .deb for this machine's architecture into target/packages.
# Arguments replace Maven's goal, as in "-Dquick package".
# Both hold the same tree, laid out like /usr. Where there is no dpkg-deb, there is no .deb.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh
find_jdk
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS LD_PRELOAD
umask 022

out=$PWD/target/packages
tree=$out/stage/usr
lib=$tree/lib/ibtwin
doc=$tree/share/doc/ibtwin
jar=app/target/ibtwin.jar
[[ " $* " == *' -Dquick '* ]] && jar=app/target/quick/ibtwin.jar

build_jar() {
    ./build --quiet -Dmaven.test.skip --projects app --also-make --activate-profiles licences "$@"
    version=$("$JAVA_HOME/bin/java" -jar "$jar" --version)
    version=${version#ibtwin }
}

add_program() {
    local modules
    modules=$("$JAVA_HOME/bin/jdeps" --print-module-deps --ignore-missing-deps --multi-release 25 "$jar")
    # Jetty reads the page from the jar through a file system, which jdeps cannot see.
    "$JAVA_HOME/bin/jlink" --add-modules "$modules,jdk.zipfs" --no-header-files --no-man-pages --output "$lib/java"
    # For the JVMs that ibtwin starts, such as twinctl's.
    "$lib/java/bin/java" -XX:+UseSerialGC -Xshare:dump >"$out/cache.log"
    scripts/install-jar.sh "$lib/java/bin/java" "$jar" "$lib" >>"$out/cache.log" 2>&1
    [[ -f $lib/full.aot && -f $lib/packet.aot && -f $lib/flow.aot ]] ||
        { echo "The caches could not be made; see $out/cache.log" >&2 && exit 1; }
    install -m 644 scripts/runtime.sh "$lib"
    install -D packaging/ibtwin "$tree/bin/ibtwin"
}

add_documents() {
    "$JAVA_HOME/bin/java" -cp "$jar" org.ibtwin.app.Manuals "$tree/share"
    gzip -9 --no-name "$tree"/share/man/man1/*.1
    mkdir -p "$doc/third-party"
    cp -R README*.md LICENSE docs examples "$doc"
    cp LICENSE "$doc/copyright"
    cp "${jar%/*}/THIRD-PARTY.txt" "$doc/third-party"
    "$JAVA_HOME/bin/jar" --list --file "$jar" | grep -E '(^|[/-])(LICENSE|NOTICE)[^/]*$' |
        xargs "$JAVA_HOME/bin/jar" --extract --dir "$doc/third-party" --file "$jar"
    ln -s ../../../../lib/ibtwin/java/legal "$doc/third-party/java"
    install -D -m 644 -t "$tree/lib/systemd/system" packaging/*.service
}

# Neither archive may change the jar's time, to which the cache is tied.
pack_tarball() {
    local name
    name=ibtwin-$version-linux-$(uname -m)
    tar --create --gzip --owner=0 --group=0 --directory "$out/stage" --transform "s,^usr,$name,S" \
        --file "$out/$name.tar.gz" usr
    echo "$out/$name.tar.gz"
}

pack_deb() {
    local architecture name
    architecture=$(dpkg --print-architecture)
    name=ibtwin_${version/-/\~}_$architecture.deb
    mkdir "$out/stage/DEBIAN"
    sed -e "s/@VERSION@/${version/-/\~}/" -e "s/@ARCHITECTURE@/$architecture/" -e "s/@KIB@/$(du -sk "$tree" | cut -f1)/" \
        packaging/control >"$out/stage/DEBIAN/control"
    install packaging/prerm "$out/stage/DEBIAN"
    env -u SOURCE_DATE_EPOCH dpkg-deb --root-owner-group -Zgzip -z6 --build "$out/stage" "$out/$name" >/dev/null
    echo "$out/$name"
}

rm -rf "$out"
mkdir -p "$lib"
build_jar "${@:-package}"
add_program
add_documents
chmod -R u+w,go=rX "$tree"
pack_tarball &
if command -v dpkg-deb >/dev/null; then
    pack_deb
fi
wait $!
rm -rf "$out/stage" "$out/cache.log"
