package org.ibtwin.twin.internal.sm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Qos;
import org.ibtwin.formats.internal.OpenSmConf;
import org.ibtwin.formats.internal.OpenSmValue;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SlToVlTable;
import org.ibtwin.wire.internal.VlArbitrationTable;

/** The {@code qos_} options of an {@code opensm.conf}. Those for one type of port go before the general ones. */
public final class QosConf {
    private static final int MOST_SHARES = 2 * VlArbitrationTable.ENTRIES;
    private static final int UNSET = -1;
    private static final int CODE_OF_ALL_LANES = 5;

    /** OpenSM reads a 0 wherever a separator follows no digit, and so shifts all that comes after. */
    private static final Pattern STRAY_SEPARATOR = Pattern.compile("(?:^|[\\s,:])[,:]");

    private QosConf() {}

    static Qos read(OpenSmConf conf) {
        Qos.Tables general = tables(conf, "qos_", Qos.openSmDefaults().endPorts());
        return new Qos(tables(conf, "qos_ca_", general), tables(conf, "qos_swe_", general));
    }

    /** OpenSM takes the lesser of this code and the ports', so a higher one, such as 8, limits nothing. */
    static Optional<Integer> mostLanes(OpenSmConf conf) {
        return conf.take("max_op_vls").map(code -> PortInfo.lanes(Math.min(code.number(1, 255), CODE_OF_ALL_LANES)));
    }

    private static Qos.Tables tables(OpenSmConf conf, String prefix, Qos.Tables otherwise) {
        Function<String, Optional<OpenSmValue>> option = name -> conf.take(prefix + name);
        return new Qos.Tables(
                option.apply("sl2vl").map(QosConf::lanes).orElse(otherwise.lanes()),
                option.apply("vlarb_high").map(QosConf::shares).orElse(otherwise.high()),
                option.apply("vlarb_low").map(QosConf::shares).orElse(otherwise.low()),
                highLimit(conf, prefix + "high_limit").orElse(otherwise.highLimit()));
    }

    /** Only -1 leaves it unset. To OpenSM, {@code (null)} in place of a number is 0. */
    private static Optional<Integer> highLimit(OpenSmConf conf, String option) {
        return conf.isNull(option)
                ? Optional.of(0)
                : conf.take(option).map(value -> value.number(UNSET, 255)).filter(limit -> limit != UNSET);
    }

    /** As in OpenSM, the levels past the end of a short list take lane 0. */
    public static List<Integer> lanes(OpenSmValue list) {
        List<Integer> lanes = new ArrayList<>();
        entries(list, SlToVlTable.ENTRIES, "lanes").forEach(lane -> lanes.add(lane.number(0, Qos.DISCARD)));
        lanes.addAll(Collections.nCopies(SlToVlTable.ENTRIES - lanes.size(), 0));
        return lanes;
    }

    public static List<Qos.Share> shares(OpenSmValue list) {
        return entries(list, MOST_SHARES, "pairs of LANE:WEIGHT").stream()
                .map(QosConf::share)
                .toList();
    }

    private static Qos.Share share(OpenSmValue pair) {
        List<OpenSmValue> parts = pair.split(":");
        if (parts.size() != 2) {
            throw pair.invalid("LANE:WEIGHT, as in 0:64");
        }
        return new Qos.Share(
                parts.getFirst().number(0, Qos.DISCARD - 1), parts.getLast().number(0, 255));
    }

    private static List<OpenSmValue> entries(OpenSmValue list, int most, String what) {
        if (STRAY_SEPARATOR.matcher(list.text()).find()) {
            throw list.invalid("a number right before each comma and colon, since OpenSM reads a 0 where none is");
        }
        List<OpenSmValue> entries = list.split(",");
        if (entries.isEmpty() || entries.size() > most) {
            throw list.invalid("1 to " + most + " " + what + " with commas between them");
        }
        return entries;
    }
}
