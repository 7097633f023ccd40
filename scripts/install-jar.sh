#!/usr/bin/env bash
# Usage: install-jar.sh JAVA JAR FOLDER
# Puts the jar into a folder, with an ahead-of-time cache that spares each run on that Java the loading of its classes.
# JAVA_HOME names the JDK that built the jar.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/runtime.sh
jar=$2 folder=$3

cp -f "$jar" "$folder/next.jar"
"$JAVA_HOME/bin/java" -cp "$jar" org.ibtwin.app.ClassUpgrade "$folder/next.jar"

# Runs that have started keep the old files, since these are replaced and not written over.
rm -f "$folder/ibtwin.aot"
mv -f "$folder/next.jar" "$folder/ibtwin.jar"

# The cache is made in two steps, since the one-step option passes paths on in a way that breaks at spaces.
java=("$1" "${java_options[@]}" "$collector" -cp "$folder/ibtwin.jar")
training=$folder/training
mkdir -p "$training"
if "${java[@]}" -XX:AOTMode=record -XX:AOTConfiguration="$training/classes" org.ibtwin.app.Training examples "$training" &&
    "${java[@]}" -XX:AOTMode=create -XX:AOTConfiguration="$training/classes" -XX:AOTCache="$training/ibtwin.aot"; then
    mv -f "$training/ibtwin.aot" "$folder/ibtwin.aot"
fi
rm -rf "$training"
