package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Optional;

/** Sets a key of a scenario, which is named by its path, as in {@code settings.mtu} or {@code workloads.job.size}. */
final class Overrides {
    private final Yaml axis;
    private final Yaml value;

    /** The axis takes the blame for a wrong path. */
    Overrides(Yaml axis, Yaml value) {
        this.axis = axis;
        this.value = value;
    }

    String path() {
        return axis.key();
    }

    void requireToLeave(String key, String earlierAxis) {
        if ((key + ".").startsWith(path() + ".")) {
            throw axis.error("this would undo what the axis '" + earlierAxis + "' does to '" + key
                    + "'; put it before that, or make them one");
        }
    }

    Yaml applyTo(Yaml scenario) {
        String path = path();
        if (path.equals("seed")) {
            throw axis.error("results are averaged over seeds, so give them as 'seeds:' beside 'vary:'");
        }
        Form.Fields form = (Form.Fields) ScenarioForm.scenario();
        List<String> whole = pathsEndingIn(path, form);
        if (!whole.isEmpty() && !hasKey(form, path)) {
            throw axis.error("'" + path + "' needs its whole path; write " + String.join(" or ", whole));
        }
        return inMapping(form, scenario, path);
    }

    private Yaml set(Form form, Optional<Yaml> old, String path) {
        if (path.isEmpty()) {
            return value;
        }
        Yaml parent = old.orElseGet(axis::emptyMapping);
        return switch (FormCheck.chosen(form, parent)) {
            case Form.Fields fields -> inMapping(fields, parent, path);
            case Form.Named _ -> parent.withEntry(path, value);
            case Form.ListOf(Form.Fields fields) when parent.isList() -> inList(fields, parent, path);
            default ->
                throw axis.error("the scenario has no keys there, so '" + path
                        + "' cannot be set; write it out with keys, or vary it as a whole");
        };
    }

    private Yaml inMapping(Form.Fields form, Yaml mapping, String path) {
        String name = head(path);
        String what = path.equals(path()) ? "key of a scenario" : "key there";
        Form.Key key = FormCheck.keyNamed(name, what, form.keys(), axis);
        return mapping.withEntry(name, set(key.form(), mapping.find(name), after(name, path)));
    }

    /** A path that names no item stands for all of them. */
    private Yaml inList(Form.Fields form, Yaml list, String path) {
        List<Yaml> items = list.items();
        for (int i = 0; i < items.size(); i++) {
            Optional<String> name = items.get(i).read("name", text -> text).filter(text -> path.startsWith(text + "."));
            if (name.isPresent()) {
                return list.withItem(i, inMapping(form, items.get(i), after(name.get(), path)));
            }
        }
        if (path.contains(".") && !hasKey(form, head(path))) {
            throw axis.error("none of the '" + list.key() + "' has 'name: " + head(path)
                    + "'; give one that name, or leave it out to change them all");
        }
        Yaml changed = list;
        for (int i = 0; i < items.size(); i++) {
            changed = changed.withItem(i, inMapping(form, items.get(i), path));
        }
        return changed;
    }

    private static List<String> pathsEndingIn(String name, Form.Fields scenario) {
        return scenario.keys().stream()
                .filter(section -> hasKey(section.form(), name))
                .map(section -> "'" + section.name() + "." + name + "'")
                .toList();
    }

    private static boolean hasKey(Form form, String name) {
        return switch (form) {
            case Form.Fields fields ->
                fields.keys().stream().anyMatch(key -> key.name().equals(name));
            case Form.ListOf list -> hasKey(list.item(), name);
            case Form.Either either -> either.forms().stream().anyMatch(each -> hasKey(each, name));
            default -> false;
        };
    }

    private static String head(String path) {
        return path.split("\\.", 2)[0];
    }

    private static String after(String name, String path) {
        return path.substring(Math.min(path.length(), name.length() + 1));
    }
}
