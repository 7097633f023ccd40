package org.ibtwin.twin.internal.scenario.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.job.Placement;
import org.ibtwin.twin.internal.scenario.Failovers;
import org.ibtwin.twin.internal.scenario.FaultKind;
import org.ibtwin.twin.internal.scenario.Metric;
import org.ibtwin.twin.internal.scenario.Setting;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;

/** All the keys of a scenario. Settings, job parameters, faults and metrics come from their tables. */
public final class ScenarioForm {
    static final int VERSION = 1;

    private static final Form TEXT = new Form.Scalar("");
    private static final Form NAME = new Form.Scalar("^" + ScenarioReader.NAME + "$");
    private static final Form TIME = new Form.Scalar("^(0|[0-9.]+ *([pnuµμmPNUM]?[sS]|[mM][iI][nN]|[hH]))$");
    private static final Form NAMES = either(TEXT, new Form.ListOf(TEXT));
    private static final Form PAIRING = startingWith(List.of(Pairing.values()));

    private ScenarioForm() {}

    public static Form scenario() {
        return fields(
                required("version", new Form.Constant(VERSION), "The version of this format."),
                key("title", TEXT, "What the scenario shows."),
                required("fabric", either(TEXT, fabric()), "A file, as seen from this one, or nodes and links."),
                key("routing", routing(), "Where the routes come from."),
                key("partitions", either(TEXT, new Form.ListOf(partition())), "A partitions.conf, or a list."),
                key("managers", either(TEXT, new Form.ListOf(TEXT), managers()), "Where subnet managers run, or none."),
                key("seed", TEXT, "Fixes all that is random. The default is 1."),
                key("settings", settings(), "The figures of cables, devices and the transport."),
                required("workloads", new Form.ListOf(workload()), "The traffic. All workloads share the fabric."),
                key("groups", new Form.Named(NAMES), "By name, switches, hosts and ports that fail together."),
                key("faults", new Form.ListOf(startingWith(FaultKind.ALL)), "KIND TARGET [at TIME] [for TIME]"),
                key("expect", new Form.ListOf(startingWith(Metric.ALL)), "METRIC [of NAME] <=|<|==|>|>= VALUE"));
    }

    /** Returns the keys that can be changed on a given fabric. None is required. */
    static Form changes() {
        return new Form.Fields(((Form.Fields) scenario())
                .keys().stream()
                        .filter(key ->
                                !List.of("version", "fabric", "partitions").contains(key.name()))
                        .map(key -> key(key.name(), key.form(), key.help()))
                        .toList());
    }

    private static Form fabric() {
        Form link = fields(
                required("from", NAMES, "Nodes, or ports as NODE:PORT."),
                required("to", NAMES, "Nodes, or ports as NODE:PORT."),
                key("pairing", PAIRING, "all (each to each; the default) or spread (in order, in even blocks)."),
                key("cables", TEXT, "How many cables join each pair. The default is 1."),
                key("rate", TEXT, "Such as 4xEDR."));
        return fields(
                key(
                        "file",
                        TEXT,
                        "What ibnetdiscover or iblinkinfo printed, ibdiagnet's folder or .db_csv, or an ibsim net file."),
                key("node-name-map", TEXT, "A file of GUIDs and names."),
                key(
                        "measured",
                        TEXT,
                        "What ibdiagnet, mlxlink or lspci -vv says of its cables and slots, or a folder of such."),
                key("switches", NAMES, "Their names, as a host list."),
                key("hosts", NAMES, "Their names, as a host list. Each has one adapter, with a port for each cable."),
                key("rate", TEXT, "That of links which give none, such as 4xEDR."),
                key("links", new Form.ListOf(link), "Cables take the lowest free ports, in this order."));
    }

    private static Form routing() {
        return fields(
                key(
                        "engine",
                        startingWith(List.of(RoutingEngine.values())),
                        "The routing engine. The default is auto."),
                key("roots", NAMES, "The top switches for updn and ftree, or OpenSM's root GUID file."),
                key("vls", TEXT, "How many virtual lanes auto may use."),
                key("lmc", TEXT, "Gives each adapter port 2^N LIDs."),
                key("tables", TEXT, "A file or folder of forwarding tables, to use in place of an engine."));
    }

    private static Form partition() {
        return fields(
                required("name", NAME, "A new name, or default, of which all are full members at first."),
                key("pkey", TEXT, "Such as 0x0010. The default is the lowest free one."),
                key("full", NAMES, "The hosts that are full members."),
                key("limited", NAMES, "The hosts that can talk only to full members."));
    }

    private static Form managers() {
        return fields(
                key(
                        "at",
                        NAMES,
                        "Hosts, switches or ports: the master, then the standbys. The default is the last host."),
                key("routing-time", TIME, "How long a manager takes to compute routes. The default is 0."),
                key("sweep-interval", TIME, "The time between light sweeps. The default is 10s."),
                key("poll-interval", TIME, "How often a standby asks after the master. The default is 10s."),
                key("missed-polls", TEXT, "After how many failed polls a standby takes over. The default is 4."),
                key("mad-timeout", TIME, "How long a manager waits for an answer. The default is 200ms."),
                key("mad-retries", TEXT, "How often it asks again. The default is 3."));
    }

    private static Form settings() {
        return new Form.Fields(Setting.ALL.stream()
                .map(setting -> key(setting.name(), formOf(setting.label()), setting.help()))
                .toList());
    }

    private static Form workload() {
        List<Form.Key> keys = new ArrayList<>(List.of(
                key("workload", TEXT, "As for --workload: a name such as allreduce, or a file."),
                key(
                        "streams",
                        new Form.ListOf(stream()),
                        "Periodic traffic, in place of 'workload', for a 'duration'."),
                key("name", NAME, "What results and expectations call it."),
                key("start", TIME, "When it starts. The default is 0."),
                key("partition", TEXT, "The name or P_Key of its partition. The default is each port's first."),
                key("service-level", TEXT, "0 to 7. The default is that of its partition."),
                key("failover", startingWith(Failovers.MODES), Failovers.USAGE),
                key("queue-depth", TEXT, "How many messages a rank may have unfinished. One more fails at once.")));
        for (JobParameter parameter : JobParameter.values()) {
            keys.add(key(parameter.toString(), formOf(parameter), parameter.help()));
        }
        return new Form.Fields(keys);
    }

    private static Form stream() {
        return fields(
                required("name", NAME, "What results, expectations and later streams call it."),
                key("from", NAMES, "The senders. With 'after', the default is all that receive those streams."),
                required("to", NAMES, "The receivers."),
                key("pairing", PAIRING, "spread (in order, in even blocks; the default) or all (each to each)."),
                required("size", TEXT, "Of one message, such as 16KiB."),
                key("period", TIME, "The time between two messages on a channel."),
                key("offset", TIME, "When the first is sent. The default is 0."),
                key("after", NAMES, "In place of a period: the earlier streams for which a sender waits."),
                key("compute", TIME, "How long a sender then works on a frame. The default is 0."),
                key("deadline", TIME, "From the start of the period, so end to end in a chain."),
                key("service-level", TEXT, "0 to 7. The default is that of the workload."));
    }

    private static Form formOf(String label) {
        return switch (label) {
            case "TIME" -> TIME;
            case "on|off" -> startingWith(Setting.SWITCH_WORDS);
            case "packet|flow" -> startingWith(List.of(SimulationEngine.values()));
            default -> label.contains("LIST") ? NAMES : TEXT;
        };
    }

    private static Form formOf(JobParameter parameter) {
        return switch (parameter) {
            case PLACEMENT -> startingWith(List.of(Placement.values()));
            case ALGORITHM -> startingWith(List.of(AllReduceAlgorithm.values()));
            default -> formOf(parameter.label());
        };
    }

    private static Form startingWith(List<?> words) {
        return new Form.Scalar(words.stream()
                .map(word -> word.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                .collect(Collectors.joining("|", "^(", ")([^a-z-]|$)")));
    }

    private static Form fields(Form.Key... keys) {
        return new Form.Fields(List.of(keys));
    }

    private static Form either(Form... forms) {
        return new Form.Either(List.of(forms));
    }

    private static Form.Key key(String name, Form form, String help) {
        return new Form.Key(name, false, form, help);
    }

    private static Form.Key required(String name, Form form, String help) {
        return new Form.Key(name, true, form, help);
    }
}
