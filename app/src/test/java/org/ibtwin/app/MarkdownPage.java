package org.ibtwin.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The links and headings of a page, in as much of Markdown as the manual uses. */
record MarkdownPage(Path file, String prose) {
    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
    private static final Pattern CODE_SPAN = Pattern.compile("`[^`]*`");
    private static final Pattern LINK_TARGET = Pattern.compile("]\\(([^)\\s]+)[^)]*\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
    private static final Pattern SCHEME = Pattern.compile("[a-z]+:");

    static MarkdownPage read(Path file) {
        try {
            return new MarkdownPage(
                    file, CODE_BLOCK.matcher(Files.readString(file)).replaceAll(""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> relativeLinks() {
        return LINK_TARGET
                .matcher(CODE_SPAN.matcher(prose).replaceAll(""))
                .results()
                .map(link -> link.group(1))
                .filter(link -> !SCHEME.matcher(link).lookingAt())
                .toList();
    }

    List<String> brokenLinks() {
        return relativeLinks().stream().filter(link -> !resolves(link)).toList();
    }

    Path targetOf(String link) {
        return link.startsWith("#")
                ? file
                : file.resolveSibling(link.replaceFirst("#.*", "")).normalize();
    }

    private boolean resolves(String link) {
        Path target = targetOf(link);
        int hash = link.indexOf('#');
        return Files.exists(target) && (hash < 0 || read(target).anchors().contains(link.substring(hash + 1)));
    }

    /** As GitHub makes them: without punctuation, and numbered where a heading comes again. */
    private Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        HEADING.matcher(prose).results().forEach(heading -> {
            String plain = heading.group(1)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = plain;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = plain + "-" + repeat;
            }
        });
        return anchors;
    }
}
