package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationSettings;

/** What means nothing, or something else, where a coarse profile stands in InfiniBand's place. */
final class CoarseLimits {
    private static final Pattern INFINIBAND_SETTING = Pattern.compile(
            "medium|module-delay|fec|ber|margin|error-burst|link-retransmission|cables?|mtu|switch-chip|adapter"
                    + "|opensm-conf|mpi.*|" + Setting.OF_ADAPTIVE + "|" + Setting.OF_CONTROL);

    private CoarseLimits() {}

    static boolean takes(SimulationSettings settings, String setting) {
        return settings.linkLayer().isEmpty()
                || !INFINIBAND_SETTING.matcher(setting).matches();
    }

    /** A refusal would keep a scenario that was written for InfiniBand from being tried on anything else. */
    static SimulationSettings ignoring(SimulationSettings settings, String setting) {
        return settings.withWarnings(List.of(new Notice(
                "setting-ignored", "'" + setting + "' describes InfiniBand, so the coarse profiles ignore it")));
    }

    static void refuseIn(Scenario scenario) {
        for (Fault fault : scenario.faults()) {
            if (scenario.settings().linkLayer().isPresent() && LinkFaults.actsOnSignal(fault.kind())) {
                throw new InputException("a coarse profile has no physical layer for '" + fault.what()
                        + "' to act on; take links, switches or hosts down instead");
            }
        }
    }

    static Optional<Notice> ofRecovery(Scenario scenario) {
        return scenario.settings()
                .linkLayer()
                .filter(_ -> !scenario.faults().isEmpty())
                .map(_ -> new Notice(
                        "borrowed-recovery",
                        "a coarse profile reroutes and fails over as InfiniBand does, so its stall follows from the"
                                + " timeout and tells nothing of that technology's own recovery"));
    }
}
