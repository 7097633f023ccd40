package org.ibtwin.twin.internal.sm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.OpenSmConf;
import org.ibtwin.formats.internal.OpenSmValue;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.QosTables;
import org.ibtwin.sim.internal.Subnet;

/** What an {@code opensm.conf} means for traffic: its QoS tables and its congestion control. */
public final class TrafficConf {
    /** What OpenSM's template has for an option that is not in use. */
    private static final Pattern UNUSED = Pattern.compile("(\\d+\\s+)?(0x)?0+|-1|0:0");

    /** Nothing that a workload sends passes a switch's port 0 or a router, or cares how the settings got there. */
    private static final Pattern HARMLESS =
            Pattern.compile("qos_(sw0|rtr)_.*|qos_.*max_vls|cc_key|cc_max_outstanding_mads|.*_trigger_threshold");

    private final Path file;
    private final OpenSmConf conf;
    private final List<Notice> notices = new ArrayList<>();

    private TrafficConf(Path file) {
        this.file = file;
        this.conf = OpenSmConf.read(file);
    }

    public static SimulationSettings apply(Path file, SimulationSettings settings) {
        TrafficConf reader = new TrafficConf(file);
        SimulationSettings changed = reader.withCongestionControl(reader.withQos(settings));
        reader.noteVendorFeatures();
        return changed.withWarnings(reader.conf.noticesOfReading()).withWarnings(reader.notices);
    }

    private SimulationSettings withQos(SimulationSettings settings) {
        int lanes = QosConf.mostLanes(conf).orElse(Routes.MAX_VIRTUAL_LANES);
        if (lanes < Subnet.USUAL_LANES) {
            note(
                    "few-lanes",
                    "its max_op_vls leaves each link " + Listing.count(lanes, "data lane")
                            + ", so service levels and weights wrap around");
        }
        SimulationSettings limited = settings.withMaxLanes(lanes); // OpenSM does that without QoS too.
        if (!isOn("qos")) {
            note(
                    "qos-off",
                    "it has no 'qos TRUE', so no lane map or arbitration table is taken from it; add that line if OpenSM runs with -Q");
            return limited;
        }
        SimulationSettings changed = limited.withQos(QosTables.narrowed(QosConf.read(conf), lanes));
        noteIgnored("qos_");
        return changed;
    }

    private SimulationSettings withCongestionControl(SimulationSettings settings) {
        if (!isOn("congestion_control")) {
            if (!ignored("cc_").isEmpty()) {
                note("cc-off", "it has no 'congestion_control TRUE', so none of its cc_ options is taken");
            }
            return settings;
        }
        SimulationSettings changed = CongestionConf.read(conf, notices::add)
                .map(settings::withCongestionControl)
                .orElseGet(() -> {
                    note(
                            "cc-off",
                            "it turns no congestion control on, since its threshold or the adapters' control map is 0");
                    return settings;
                });
        noteIgnored("cc_");
        return changed;
    }

    /** NVIDIA's OpenSM has these. */
    private void noteVendorFeatures() {
        if (conf.take("routing_engine")
                .filter(list -> list.text().contains("ar_"))
                .isPresent()) {
            note("adaptive-not-read", "its engine routes adaptively, which here takes --adaptive");
        }
        noteIgnored("mlnx_congestion_control");
    }

    private void noteIgnored(String prefix) {
        List<String> ignored = ignored(prefix);
        if (!ignored.isEmpty()) {
            note("ignored-options", "the model leaves out " + String.join(", ", ignored));
        }
    }

    private List<String> ignored(String prefix) {
        return conf.ignored().stream()
                .filter(name ->
                        name.startsWith(prefix) && !HARMLESS.matcher(name).matches())
                .filter(name -> !conf.valuesOf(name).stream()
                        .allMatch(value -> UNUSED.matcher(value.text()).matches()))
                .toList();
    }

    private boolean isOn(String option) {
        return conf.take(option).map(OpenSmValue::flag).orElse(false);
    }

    private void note(String code, String message) {
        notices.add(new Notice(code, file + ": " + message));
    }
}
