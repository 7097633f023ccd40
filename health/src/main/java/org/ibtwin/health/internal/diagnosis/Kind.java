package org.ibtwin.health.internal.diagnosis;

/** Every kind of cause. Of two that are equally severe and sure, the earlier ranks higher. Codes must never change. */
enum Kind {
    INACTIVE_LINK(
            "inactive-link",
            "links are up, but no subnet manager has made them active",
            "See with sminfo whether a manager runs, and read its log."),
    BAD_SWITCH(
            "bad-switch",
            "many links of one switch or board are bad",
            "Look at the switch's temperature, fans and power, and reseat the board, before you replace any cable."),
    MISSING_NODE("missing-node", "a switch is gone", "See whether it has power, and whether its cables are in."),
    BAD_CABLE("bad-cable", "a cable is bad or dirty", Remedies.CABLE),
    WORSENING_LINK("worsening-link", "a link is getting worse", Remedies.CABLE),
    FLAPPING_LINK("flapping-link", "a link keeps going down", Remedies.CABLE),
    MISSING_LINK(
            "missing-link",
            "a link is gone",
            "See that both ends have power, that the cable is in, and that neither port is disabled."),
    DEGRADED_LINK(
            "degraded-link",
            "a link runs narrower or slower than it should",
            "Reseat or replace the cable, and see that both ports have all widths and speeds enabled."),
    /** A finding of {@code check}, which has its own code and words. */
    CHECKED("", "", ""),
    COMPETING_MANAGERS(
            "competing-managers",
            "subnet managers compete",
            "Stop the managers that you do not want, and give the others different priorities and the same settings."),
    OVERHEATING(
            "overheating",
            "a module or a device is too hot",
            "Look at its fans, its airflow and the temperature of the inlet."),
    DIM_MODULE(
            "dim-module",
            "a module sends or receives too little light",
            "Clean both connectors and look for a tight bend. If the sender itself is dim, replace its module."),
    SLOW_PCIE(
            "slow-pcie",
            "a PCIe link is too slow for its port",
            "Reseat the adapter or move it to a faster slot, and look at the slot's settings in the BIOS."),
    FAILING_PATH(
            "failing-path",
            "transfers between hosts fail",
            "See whether a host had crashed, and read the counters along the path."),
    SLOW_PATH(
            "slow-path",
            "a path is slower than it should be",
            "Measure again on idle hosts, and read the counters along the path before and after."),
    NO_ANSWER(
            "no-answer",
            "a node does not answer",
            "Ask it again. If it stays silent, it hangs or the way to it loses packets."),
    PARTITION_VIOLATION(
            "partition-violation",
            "packets are refused for their partition key",
            "Hold the job's P_Key against partitions.conf; `ibtwin check --partitions` shows who can reach whom."),
    SWITCH_REBOOT(
            "switch-reboot", "a switch has restarted", "If nobody restarted it, read its log and check its power."),
    PORT_DOWN(
            "port-down",
            "a host's port is down",
            "If it is meant to be used, see that its cable is in and that its peer is up."),
    UPSTREAM_ERRORS(
            "upstream-errors",
            "packets arrive that an earlier link has damaged",
            "This port's cable is not to blame. Read the counters of the whole fabric, with ibqueryerrors."),
    CONGESTION(
            "congestion",
            "congestion starts here",
            "Find the job that sends there. Spread its traffic, or keep it from others with a service level of its own."),
    UNROUTABLE_PACKETS(
            "unroutable-packets",
            "a switch gets packets that it cannot forward",
            "Look for a sender that uses an old LID, and try the tables with `ibtwin check --tables`."),
    MIXED_FIRMWARE(
            "mixed-firmware",
            "like devices run different firmware",
            "Bring them to one version at the next maintenance."),
    HOST_REBOOT("host-reboot", "links went down because their hosts restarted", "The cables need nothing."),
    ETHERNET_PORT(
            "ethernet-port", "ports are in Ethernet mode, and so no part of the fabric", "Nothing, if that is meant."),
    OLD_ERRORS(
            "old-errors",
            "counters hold errors that are too few or too old to blame a cable",
            "Nothing, unless they rise.");

    final String code;
    final String summary;
    final String step;

    private static final class Remedies {
        static final String CABLE =
                "Reseat both ends, and clean them if they are optical. If that does not help, replace the cable.";
    }

    Kind(String code, String summary, String step) {
        this.code = code;
        this.summary = summary;
        this.step = step;
    }

    /** Tells whether it is a fault of one link, so that all such faults of that link are one finding. */
    boolean isOfLink() {
        return compareTo(BAD_CABLE) >= 0 && compareTo(DEGRADED_LINK) <= 0;
    }
}
