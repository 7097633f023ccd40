package org.ibtwin.app.internal.manual;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What a command says of itself, for both {@code --help} and its man page. */
record Usage(String synopsis, List<String> description, List<Section> sections, List<String> examples) {
    /** Options of this {@code order} or more are those that commands share. A command's own come before them. */
    private static final int FIRST_SHARED = 99;

    private static final int MOST_WITHOUT_TOPICS = 10;

    record Section(String heading, List<Entry> entries) {}

    record Entry(String label, String text) {}

    static Usage of(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        Help help = new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF));
        return new Usage(
                help.synopsis(0).strip(),
                Stream.of(spec.usageMessage().description())
                        .map(String::formatted)
                        .toList(),
                sections(spec, help),
                Stream.of(spec.usageMessage().footer())
                        .flatMap(text -> text.formatted().lines())
                        .toList());
    }

    private static List<Section> sections(CommandSpec spec, Help help) {
        List<OptionSpec> options = spec.options().stream()
                .filter(option -> !option.hidden())
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .toList();
        List<OptionSpec> shared = options.stream()
                .filter(option -> option.order() >= FIRST_SHARED)
                .toList();
        List<OptionSpec> byTopic = shared.size() > MOST_WITHOUT_TOPICS ? shared : List.of();
        List<ArgSpec> first = new ArrayList<>(spec.positionalParameters());
        first.addAll(options.subList(0, options.size() - byTopic.size()));

        List<Section> sections = new ArrayList<>(List.of(section("Arguments", first, help)));
        byTopic.stream()
                .collect(groupingBy(Topic::of, TreeMap::new, toList()))
                .forEach((topic, members) -> sections.add(section(topic.heading, members, help)));
        return sections;
    }

    private static Section section(String heading, List<? extends ArgSpec> arguments, Help help) {
        return new Section(
                heading,
                arguments.stream()
                        .filter(argument -> !argument.hidden())
                        .map(argument -> new Entry(label(argument, help), String.join(" ", argument.description())))
                        .toList());
    }

    private static String label(ArgSpec argument, Help help) {
        String names = argument instanceof OptionSpec option ? String.join(", ", option.names()) : "";
        return names + help.parameterLabelRenderer().renderParameterLabel(argument, Help.Ansi.OFF, List.of());
    }
}
