package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commands of a page, from its code blocks that are marked {@code console}.
 *
 * <p>A command follows {@code $ }, and goes on after a backslash. The lines below it must be among those that it prints,
 * in that order, whatever the spaces. {@code ...} stands for any text. Its status must be 0, unless {@code $ echo $?}
 * follows and shows another.
 */
final class Transcript {
    private static final String PROMPT = "$ ";

    record Step(int line, String command, List<String> output, int status) {
        /** Returns the first of the page's lines that was not printed in its turn. */
        Optional<String> firstMissingIn(String printed) {
            Iterator<String> lines = printed.lines().map(Transcript::squeezed).iterator();
            return output.stream().filter(shown -> !skipPast(shown, lines)).findFirst();
        }

        private static boolean skipPast(String shown, Iterator<String> lines) {
            Pattern pattern = Pattern.compile(Stream.of(squeezed(shown).split("\\.\\.\\.", -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining(".*")));
            while (lines.hasNext()) {
                if (pattern.matcher(lines.next()).matches()) {
                    return true;
                }
            }
            return false;
        }
    }

    private Transcript() {}

    static List<Step> of(String page) {
        List<String> lines = page.lines().toList();
        List<Step> steps = new ArrayList<>();
        boolean isInside = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (line.startsWith("```")) {
                isInside = line.equals("```console");
            } else if (line.startsWith(PROMPT)) {
                assertThat(isInside)
                        .as("line %d is in a block that is marked console", i + 1)
                        .isTrue();
                add(i + 1, lines.subList(i, lines.size()), steps);
            }
        }
        return steps;
    }

    private static void add(int number, List<String> rest, List<Step> steps) {
        int length =
                1 + (int) rest.stream().takeWhile(line -> line.endsWith("\\")).count();
        String command = rest.stream()
                .limit(length)
                .map(line -> line.replaceFirst("\\\\$", "").strip())
                .collect(Collectors.joining(" "))
                .substring(PROMPT.length());
        List<String> output = rest.stream()
                .skip(length)
                .map(String::strip)
                .takeWhile(line -> !line.startsWith(PROMPT) && !line.startsWith("```"))
                .filter(line -> !line.isEmpty() && !line.equals("..."))
                .toList();
        if (command.equals("echo $?")) {
            Step last = steps.removeLast();
            steps.add(new Step(last.line, last.command, last.output, Integer.parseInt(output.getFirst())));
        } else {
            steps.add(new Step(number, command, output, 0));
        }
    }

    private static String squeezed(String line) {
        return line.strip().replaceAll("\\s+", " ");
    }
}
