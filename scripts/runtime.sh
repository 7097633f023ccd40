# shellcheck shell=bash
# How the JVM is set up, for the launchers of the checkout and the packages and for the caches that they use.

# The JVM logs to standard output unless told otherwise, and complains of a cache that it cannot use.
java_options=(-Xlog:disable '-Xlog:all=warning,aot*=off,cds*=off:stderr' -XX:+DisplayVMOutputToStderr -XX:-UsePerfData)
java_options+=(--enable-native-access=ALL-UNNAMED)

# The cache would hold machine code for the processor that made it, and JDK 25 runs that unchecked on any other.
java_options+=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching)

# Picocli would otherwise look up Groovy, and the classes of dates and databases, on each start.
java_options+=(-Dpicocli.disable.closures=true '-Dpicocli.converters.excludes=java.sql.*,java.time.*')

# With its usual inlining, the JIT compiler spends seconds on a few huge methods, and a short run ends before it is done.
java_options+=(-XX:FreqInlineSize=325 -XX:InlineSmallCode=5000)

# Our loops wait for memory, so copies of their bodies gain nothing, and take long to compile.
java_options+=(-XX:LoopUnrollLimit=0 -XX:-RangeCheckElimination -XX:-PartialPeelLoop -XX:-LoopUnswitching)

# Most methods that a start calls 128 times take longer to compile than they will ever run.
java_options+=(-XX:Tier0InvokeNotifyFreqLog=9 -XX:Tier0BackedgeNotifyFreqLog=12)

# The cache would have all that was hot in training compiled in full after 2,048 calls. Reading a fabric makes that many,
# and the compiler then takes a core from the run, and is still busy when the engine needs it.
java_options+=(-XX:Tier2InvokeNotifyFreqLog=16 -XX:Tier2BackedgeNotifyFreqLog=15)

# The packet engine is compiled in these pieces. Left to itself, the JIT compiles much of it several times over.
engine_pieces=(
    Shard::{runBatch,runUnit,send} Agenda::load Mailbox::{post,touch,pack,deliver}
    Batch::{addPairs,layOutRuns,sortByTimeBin,sortByUnit}
    Prefetcher::{fetchFrom,collectArrivals,arrivingPackets,tableEntries,sources,cargoPlaces,cargoes}
    Prefetcher::{switchPorts,hostPorts,queueHeads,packetsBehindHeads,whatTakesThem,whatTheySend}
    LinkPort::serve SwitchPort::receive
    AdapterPort::{receive,sendNext} RankMessage::{takeData,takeAnswer} RankResponder::{execute,answer}
)
engine_pieces=("${engine_pieces[@]/#/org.ibtwin.sim.internal.engine.}")
engine_options=(-XX:CompileCommand=quiet "${engine_pieces[@]/#/-XX:CompileCommand=dontinline,}")

# The serial collector starts fastest and takes the least memory, and the hot loops allocate nothing.
collector=-XX:+UseSerialGC

# In the C locale the JVM can neither read nor open a name that is not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
C | POSIX) export LC_ALL=C.UTF-8 ;;
esac
export LC_MESSAGES=C

# tune_for FOLDER_OF_THE_CACHES ARGUMENT...
tune_for() {
    local folder=$1 engine=packet cache=full piece
    shift
    [[ $* =~ --engine[=\ ](flow|Flow|FLOW) ]] && engine=flow

    # The JVM loads all classes of a cache at each start, so a plain simulation has its engine's, with less than half as many.
    if [[ ${1:-} == simulate && ! $* =~ \.(ya?ml|json)|--(fault|failover|expect|report) && -f $folder/$engine.aot ]]; then
        cache=$engine

        # Full compiling is put off, also for lambdas, which have no profile in the cache.
        java_options+=(-XX:Tier2InvokeNotifyFreqLog=18 -XX:Tier2BackedgeNotifyFreqLog=22)
        java_options+=(-XX:Tier4{InvocationThreshold=200000,MinInvocationThreshold=24000})
        java_options+=(-XX:Tier4{CompileThreshold=600000,BackEdgeThreshold=1600000})
    fi
    [[ -f $folder/$cache.aot ]] && java_options+=("-XX:AOTCache=$folder/$cache.aot")

    if [[ $engine == flow ]]; then
        java_options+=(-XX:C1InlineStackLimit=20) # Most runs of flows end in the quick compiler's code.
        return # The JVM would hold each method against the packet engine's hints.
    fi
    java_options+=("${engine_options[@]}")

    if [[ $cache == packet ]]; then
        # The engine's pieces need only the few calls of the WarmUp.
        java_options+=(-Dibtwin.warmUp=true)
        for piece in "${engine_pieces[@]}"; do
            java_options+=("-XX:CompileCommand=CompileThresholdScaling,$piece,0.0003")
        done

        # Both cores are busy until the first packet, and the quick compiler is quicker if it copies less.
        java_options+=(-XX:C1MaxInlineSize=18)
    fi
}

# Each request to compile wakes every compiler thread, and Linux stops the run for each, unless it is a batch job.
# A policy that the user has chosen stays.
become_batch_job() {
    local status normal_policy=0
    if [[ -r /proc/$$/stat ]] && read -r status <"/proc/$$/stat"; then
        read -r -a status <<<"${status##*) }"
        [[ ${status[38]:-} != "$normal_policy" ]] || chrt --batch --pid 0 $$ 2>/dev/null || true
    fi
}

# launch JAVA FOLDER_OF_THE_JAR ARGUMENT...
launch() {
    local java=$1 folder=$2 chosen user_options
    shift 2

    # The JVM cannot tell whether its output goes to a terminal unless its input does too.
    [[ -t 1 ]] && java_options+=(-Dibtwin.terminal.out=true)
    [[ -t 2 ]] && java_options+=(-Dibtwin.terminal.err=true)

    # These would clash with the user's own choices. By default the first heap, which all gets touched, grows with the machine.
    chosen="${IBTWIN_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}"
    [[ $chosen =~ \+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC ]] || java_options+=("$collector")
    [[ $chosen =~ -Xm[snx]|HeapSize|RAM ]] || java_options+=(-Xms256m)

    tune_for "$folder" "$@"
    [[ ${1:-} == simulate ]] && become_batch_job
    read -r -a user_options <<<"${IBTWIN_JAVA_OPTS:-}"
    exec "$java" "${java_options[@]}" ${user_options[@]+"${user_options[@]}"} \
        -cp "$folder/ibtwin.jar" org.ibtwin.app.Main "$@"
}
