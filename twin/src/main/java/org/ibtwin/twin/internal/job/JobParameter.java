package org.ibtwin.twin.internal.job;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;

/**
 * What a user can set on a job, by the name that is both a command-line option and a key of a scenario's workload. Not
 * every workload takes each.
 */
public enum JobParameter {
    SIZE(
            "BYTES",
            Sizes::parse,
            "The size of a message or, as in nccl-tests, of the whole buffer of a collective."
                    + " The default is 1MiB, 4KiB for uniform and 128KiB for storage."
                    + " A range such as 8..1GiB, or 8..1GiB:4 with a factor other than 2, prints nccl-tests' table."),
    HOSTS(
            "LIST|N",
            String::strip,
            "The hosts of the job in rank order, as a Slurm host list, or how many, as in 8 or '8 of gpu[01-64]'."
                    + " Each adapter port is a rank. The default is all."),
    PLACEMENT(
            "HOW",
            text -> Words.oneOf(List.of(Placement.values()), text),
            "Which hosts the job gets, and in what order: ordered (by name; the default), packed (on few leaves),"
                    + " scattered (on many), random, or fragmented (random hosts, ranked by name)."),
    ALGORITHM(
            "NAME",
            text -> Words.oneOf(List.of(AllReduceAlgorithm.values()), text),
            "For allreduce, and the gradients of training: ring (the default), tree, halving-doubling or in-switch."),
    CHUNK_SIZE(
            "BYTES",
            Words::chunkBytes,
            "For rings, trees and in-switch: the most that a rank receives before it passes any on."),
    MODEL_SIZE("N", Words::modelSize, "For training: the number of parameters, such as 1.3B."),
    COMPUTE_TIME("TIME", Words::workPs, "For training: how long a rank computes in one step, over all micro-batches."),
    DATA_PARALLEL(Lids.MAX_UNICAST, "For training: copies of the model. The default is as many as fit."),
    TENSOR_PARALLEL(Lids.MAX_UNICAST, "For training: ranks that share each layer. The default is 1."),
    PIPELINE_PARALLEL(Lids.MAX_UNICAST, "For training: stages. The default is 1."),
    EXPERT_PARALLEL(Lids.MAX_UNICAST, "For training: copies that share one set of experts. The default is 1."),
    MICRO_BATCHES(100_000, "For training: micro-batches of each copy in a step. The default is one for each stage."),
    TOKENS(1 << 24, "For training: tokens in a micro-batch. The default is 4096."),
    LAYERS(100_000, "For training: the model's layers. The default is 32."),
    HIDDEN_SIZE(1 << 20, "For training: the model's width. The default is that of a dense model of its size."),
    EXPERTS_PER_TOKEN(1024, "For training with experts: to how many a token goes. The default is 2."),
    SERVERS(Lids.MAX_UNICAST, "For storage: how many hosts, the job's last, are servers. The default is one in eight."),
    REQUESTS(1_000_000, "For storage: requests of each client. The default is 200."),
    OUTSTANDING(65_536, "For storage: requests that a client has under way. The default is 8."),
    READS("SHARE", Words::share, "For storage: the share of requests that read. The default is 1."),
    SERVICE_TIME("TIME", Words::workPs, "For storage: how long a server takes over a request. The default is 0."),
    LOAD(
            "SHARE",
            Quantities::parseShare,
            "For uniform: the share of its link that each rank asks for. The default is 0.5."),
    DURATION(
            "TIME",
            Quantities::parsePicoseconds,
            "For uniform: how long ranks post. The default is the time of 200 messages."),
    DISTANCE(
            "N",
            text -> Words.whole(text, -Integer.MAX_VALUE, Integer.MAX_VALUE),
            "For shift: how many ranks onward each sends. The default is half of them."),
    SEED("N", text -> Words.whole(text, Long.MIN_VALUE, Long.MAX_VALUE), "Fixes all that is random. The default is 1.");

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // The parsers have no state.
    private final Function<String, Object> parser;

    private final String help;

    /** Takes a count from 1 on. */
    JobParameter(int most, String help) {
        this("N", text -> Words.whole(text, 1, most), help);
    }

    JobParameter(String label, Function<String, Object> parser, String help) {
        this.label = label;
        this.parser = parser;
        this.help = help;
    }

    public static JobParameter named(String name) {
        return Words.oneOf(Arrays.asList(values()), name);
    }

    /** Returns what the value is called in the help, such as {@code TIME}. */
    public String label() {
        return label;
    }

    public String help() {
        return help;
    }

    /** Throws an {@link InputException} that does not name the parameter, since the caller knows its place. */
    public Object parse(String text) {
        return parser.apply(text);
    }

    @Override
    public String toString() {
        return Words.wordFor(this);
    }
}
