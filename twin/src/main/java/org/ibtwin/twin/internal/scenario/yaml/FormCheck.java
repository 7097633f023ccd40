package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.stream.Collectors;
import org.ibtwin.fabric.internal.NearNames;

/** Refuses the first value that does not have its {@link Form}. */
final class FormCheck {
    private FormCheck() {}

    static void require(Form form, Yaml value) {
        if (value.isEmpty() || !fits(form, value)) {
            String subject = value.key().isEmpty() ? "a scenario" : "'" + value.key() + "'";
            throw value.error(subject + " needs " + describe(form) + " here, and has " + describe(value));
        }
        switch (form) {
            case Form.Scalar _, Form.Constant _ -> {}
            case Form.ListOf list -> value.items().forEach(item -> require(list.item(), item));
            case Form.Named named -> value.entries().values().forEach(entry -> require(named.value(), entry));
            case Form.Fields fields -> requireKeys(fields.keys(), value);
            case Form.Either either -> require(chosen(either, value), value);
        }
    }

    /** This comes first, as a later version may have other keys. */
    static void requireVersion(Yaml root, String documents, int known) {
        root.find("version")
                .filter(version -> version.isText() && !version.text().equals(Integer.toString(known)))
                .ifPresent(version -> {
                    throw version.error("this ibtwin reads " + documents + " of version " + known + ", not '"
                            + version.text() + "'; correct it, or use a newer ibtwin");
                });
    }

    /** Of several forms, returns the one that a value has. */
    static Form chosen(Form form, Yaml value) {
        return form instanceof Form.Either either
                ? either.forms().stream()
                        .filter(each -> fits(each, value))
                        .findFirst()
                        .orElse(form)
                : form;
    }

    static void requireKnown(String name, String what, List<String> names, Yaml culprit) {
        if (!names.contains(name)) {
            throw culprit.error(
                    String.valueOf(NearNames.unknown(name, what, names).getMessage()));
        }
    }

    static Form.Key keyNamed(String name, String what, List<Form.Key> keys, Yaml culprit) {
        List<String> names = keys.stream().map(Form.Key::name).toList();
        requireKnown(name, what, names, culprit);
        return keys.get(names.indexOf(name));
    }

    /** A misspelt key is found before the right one is missed. */
    private static void requireKeys(List<Form.Key> keys, Yaml mapping) {
        String what = mapping.key().isEmpty() ? "key of a scenario" : "key under '" + mapping.key() + "'";
        mapping.entries()
                .forEach((name, value) ->
                        require(keyNamed(name, what, keys, value).form(), value));
        keys.stream().filter(Form.Key::isRequired).forEach(key -> mapping.get(key.name()));
    }

    private static boolean fits(Form form, Yaml value) {
        return switch (form) {
            case Form.Scalar _, Form.Constant _ -> value.isText();
            case Form.ListOf _ -> value.isList();
            case Form.Named _, Form.Fields _ -> value.isMapping();
            case Form.Either either -> either.forms().stream().anyMatch(each -> fits(each, value));
        };
    }

    private static String describe(Form form) {
        return switch (form) {
            case Form.Scalar _ -> "a single value";
            case Form.Constant constant -> Integer.toString(constant.value());
            case Form.ListOf _ -> "a list whose items start with '- '";
            case Form.Named _ -> "entries such as 'NAME: VALUE'";
            case Form.Fields fields ->
                "keys such as '" + fields.keys().getFirst().name() + ": ...'";
            case Form.Either either ->
                either.forms().stream().map(FormCheck::describe).collect(Collectors.joining(" or "));
        };
    }

    private static String describe(Yaml value) {
        if (value.isEmpty()) {
            return "nothing; fill it in, or remove it";
        }
        return value.isText() ? "a single value" : value.isList() ? "a list" : "keys with values";
    }
}
