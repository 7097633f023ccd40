#!/usr/bin/env bash
# Usage: install-jar.sh JAVA JAR FOLDER
# Puts the jar into a folder, with ahead-of-time caches that spare each run on that Java the loading of its classes.
# JAVA_HOME names the JDK that built the jar.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/runtime.sh
jar=$2 folder=$3

cp -f "$jar" "$folder/next.jar"
"$JAVA_HOME/bin/java" -cp "$jar" org.ibtwin.app.ClassUpgrade "$folder/next.jar"

# Runs that have started keep the old files, since these are replaced and not written over.
rm -f "$folder"/*.aot
mv -f "$folder/next.jar" "$folder/ibtwin.jar"

# A cache is made in two steps, since the one-step option passes paths on in a way that breaks at spaces.
java=("$1" "${java_options[@]}" "${engine_options[@]}" "$collector" -cp "$folder/ibtwin.jar")
# A method's profile ends when it is compiled in full, which would be before the traffic has filled any queue.
java+=(-XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 -XX:Tier4CompileThreshold=150000 -XX:Tier4BackEdgeThreshold=400000)
training=$folder/training
mkdir -p "$training"
# The full training leaves a fabric for the others.
for cache in full packet flow; do
    if "${java[@]}" -XX:AOTMode=record -XX:AOTConfiguration="$training/classes" org.ibtwin.app.Training "$cache" examples "$training" &&
        "${java[@]}" -XX:AOTMode=create -XX:AOTConfiguration="$training/classes" -XX:AOTCache="$training/cache"; then
        mv -f "$training/cache" "$folder/$cache.aot"
    fi
done
rm -rf "$training"
