package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.function.Predicate;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.InputException;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.interconnect.DesignCables;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Setting;
import org.ibtwin.twin.internal.scenario.Value;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that describe what a dump does not: one for each {@link Setting}. */
final class SettingsArguments extends OptionGroup {
    private static final int HELP_ORDER = 200;

    private SettingsArguments(List<Setting> offered) {
        offered.forEach(this::declare);
    }

    /** For a command that knows only the InfiniBand of its fabric's file. */
    SettingsArguments() {
        this(Setting.afterInterconnect());
        refuseInterconnect();
    }

    /** For a command that has an option of that name itself. */
    static SettingsArguments withoutInterconnect() {
        return new SettingsArguments(Setting.afterInterconnect());
    }

    /** For a command that equips its fabric with the {@link #interconnect()}. */
    static SettingsArguments withInterconnect(Predicate<String> isWanted) {
        return new SettingsArguments(Setting.ALL.stream()
                .filter(setting -> isWanted.test("--" + setting.name()))
                .toList());
    }

    /** For a command about two hosts on an idle fabric, which would ignore the other options. */
    static SettingsArguments ofIdlePath() {
        SettingsArguments arguments = new SettingsArguments(Setting.ofIdlePath());
        arguments.refuseInterconnect();
        return arguments;
    }

    Optional<Interconnect> interconnect() {
        return text(Setting.INTERCONNECT).map(Interconnect::named);
    }

    List<String> givenNames() {
        return given().stream().map(option -> option.substring("--".length())).toList();
    }

    SimulationSettings settings(long seed) {
        return over(Interconnect.settingsOf(interconnect()), seed);
    }

    /** Adds the cables of a design, if the path names one. */
    SimulationSettings settings(Path fabric, long seed) {
        return DesignCables.at(fabric, interconnect()).under(settings(seed));
    }

    /** Returns a scenario's settings, changed by the options. Another adapter goes into the slot that it names. */
    SimulationSettings over(ScenarioFile file) {
        SimulationSettings settings = over(file.scenario().settings(), file.seed());
        return file.slot()
                .filter(_ -> text("adapter").isPresent() && text("pcie").isEmpty())
                .map(slot -> settings.withHostProfile(HostProfile.empty().withPcie(slot)))
                .orElse(settings);
    }

    /** Returns these settings, changed by the options that were given. */
    SimulationSettings over(SimulationSettings base, long seed) {
        Setting.clashAmong(name -> text(name).isPresent()).ifPresent(problem -> {
            throw new InputException(problem);
        });
        SimulationSettings settings = base.withSeed(seed);
        for (Setting setting : Setting.afterInterconnect()) {
            String text = text(setting.name()).orElse(null);
            try {
                settings = text == null ? settings : setting.apply(settings, new Value(text, Path.of(""), seed));
            } catch (InputException e) {
                throw new InputException("--" + setting.name() + ": " + e.getMessage(), e);
            }
        }
        return settings;
    }

    private void refuseInterconnect() {
        spec.addOption(OptionSpec.builder("--" + Setting.INTERCONNECT)
                .type(String.class)
                .hidden(true)
                .converters(_ -> {
                    throw new InputException("only simulate, compare and scenarios take it; use one of those");
                })
                .build());
    }

    private Optional<String> text(String setting) {
        return Optional.ofNullable(spec.optionsMap().get("--" + setting)).map(option -> option.<String>getValue());
    }

    private void declare(Setting setting) {
        OptionSpec.Builder option = OptionSpec.builder("--" + setting.name())
                .type(String.class)
                .paramLabel(setting.label())
                .description(setting.help().replace("%", "%%"))
                .order(HELP_ORDER + spec.options().size());
        if (setting.isSwitch()) {
            option.arity("0..1").preprocessor(SettingsArguments::supplyOn);
        }
        spec.addOption(option.build());
    }

    /** An optional value would swallow the file in {@code --adaptive fabric.txt}, so one is put in front of that. */
    private static boolean supplyOn(Stack<String> rest, CommandSpec command, ArgSpec option, Map<String, Object> info) {
        boolean isAttached = "=".equals(info.get("separator"));
        if (!isAttached
                && (rest.isEmpty() || !Setting.SWITCH_WORDS.contains(rest.peek().toLowerCase(Locale.ROOT)))) {
            rest.push("on");
        }
        return false;
    }
}
