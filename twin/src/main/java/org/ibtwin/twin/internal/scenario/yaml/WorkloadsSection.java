package org.ibtwin.twin.internal.scenario.yaml;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.emulation.PartitionEdits;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.scenario.Activity;
import org.ibtwin.twin.internal.scenario.Failovers;
import org.ibtwin.twin.internal.scenario.Load;
import org.ibtwin.twin.internal.scenario.Planner;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Transport;
import org.ibtwin.twin.internal.scenario.Value;
import org.ibtwin.workload.Rank;

/** The key {@code workloads:}. Each is placed once on trial, so that what is wrong with it gets its line. */
final class WorkloadsSection {
    private final Scenario scenario;
    private final long seed;
    private final Optional<Failover> chosenFailover;
    private final Set<String> names = new HashSet<>();

    /** The scenario has all but its activities. */
    WorkloadsSection(Scenario scenario, long seed, Optional<Failover> chosenFailover) {
        this.scenario = scenario;
        this.seed = seed;
        this.chosenFailover = chosenFailover;
    }

    List<Activity> read(Yaml section) {
        if (section.items().isEmpty()) {
            throw section.error("there is no traffic; add some, such as '- workload: permutation'");
        }
        List<Yaml> items = section.items();
        List<Activity> activities = items.stream().map(this::activity).toList();
        Planner.plansOf(
                scenario,
                activities,
                (index, step) -> items.get(index).blame(() -> {
                    step.run();
                    return index;
                }));
        return activities;
    }

    private Activity activity(Yaml item) {
        if (item.find("workload").isEmpty() && item.find("streams").isEmpty()) {
            throw item.error("say what this sends, with 'workload:' or 'streams:'");
        }
        Load load = item.find("streams").isPresent() ? streams(item) : new Load.OfJob(job(item));
        String name = item.read("name", this::claim).orElseGet(() -> unusedName(item));
        long startPs = item.read("start", WorkloadsSection::startPs).orElse(0L);
        return new Activity(name, load, startPs, transport(item));
    }

    private Load streams(Yaml item) {
        item.refuse(List.of("workload"), "there are 'streams:' here already");
        item.refuse(
                Arrays.stream(JobParameter.values())
                        .filter(parameter -> parameter != JobParameter.DURATION)
                        .map(JobParameter::toString)
                        .toList(),
                "each stream says for itself what it sends, and where");
        item.get("streams").items().forEach(stream -> stream.get("name").read(this::claim));
        return StreamsSection.read(item, scenario.fabric().fabric());
    }

    private Job job(Yaml item) {
        Yaml workload = item.get("workload");
        Job job = workload.read(name -> Job.of(name, workload.folder())).withSeed(seed);
        for (JobParameter parameter : JobParameter.values()) {
            String name = parameter.toString();
            job = item.change(job, name, (old, text) -> old.with(name, text));
        }
        Job complete = job;
        item.read("hosts", _ -> complete.hostPorts(scenario.fabric().fabric(), Set.of()));
        return job;
    }

    private Transport transport(Yaml item) {
        PartitionEdits partitions =
                new PartitionEdits(scenario.management().options().partitions());
        Optional<Partition> partition = item.read("partition", partitions::find);
        OptionalInt usualLevel = partition
                .or(() -> scenario.management().options().partitions().stream()
                        .filter(Partition::isDefault)
                        .findFirst())
                .stream()
                .mapToInt(Partition::serviceLevel)
                .filter(level -> level > 0)
                .findFirst();
        return new Transport(
                partition.stream().mapToInt(Partition::pkey).findFirst(),
                item.read("service-level", Transport::parseServiceLevel).orElse(usualLevel),
                chosenFailover.orElse(item.read("failover", Failovers::parse).orElse(Failover.none())),
                item.read("queue-depth", text -> OptionalInt.of(Value.count(text, 1, Integer.MAX_VALUE)))
                        .orElse(OptionalInt.empty()));
    }

    private String claim(String name) {
        if (!name.matches(ScenarioReader.NAME)) {
            throw new InputException("'" + name + "' is no name; use letters, digits, '-', '_' and '.'");
        }
        if (!names.add(name)) {
            throw new InputException("another workload or stream is called '" + name + "'; rename one");
        }
        return name;
    }

    private String unusedName(Yaml item) {
        String kind = item.read("workload", text -> text.toLowerCase(Locale.ROOT))
                .map(text -> text.matches(ScenarioReader.NAME) ? text : "workload")
                .orElse("streams");
        String name = kind;
        for (int number = 2; !names.add(name); number++) {
            name = kind + "-" + number;
        }
        return name;
    }

    private static long startPs(String text) {
        long startPs = Quantities.parsePicoseconds(text);
        if (startPs > Rank.MAX_TIME_PS) {
            throw new InputException("a workload must start within " + Quantities.formatPicoseconds(Rank.MAX_TIME_PS));
        }
        return startPs;
    }
}
