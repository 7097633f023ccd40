package org.ibtwin.health;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.fabric.Severity.WARNING;

import org.ibtwin.fabric.Severity;

/** Every kind of finding that the check makes, worst first. Codes are public, and must never change. */
enum Problem {
    DUPLICATE_GUID(ERROR, "duplicate-guid", "devices share a GUID"),
    DUPLICATE_LID(ERROR, "duplicate-lid", "ports share a LID"),
    DISCONNECTED_HOSTS(ERROR, "disconnected", "hosts are cut off from the rest of the fabric"),
    INVALID_LID(ERROR, "invalid-lid", "a port has no valid LID"),
    HOST_FORWARDING_LOOP(ERROR, "forwarding-loop", "packets between hosts go round in a circle"),
    HOST_CREDIT_LOOP(ERROR, "credit-loop", "traffic between hosts can deadlock"),
    HOSTS_UNREACHABLE(ERROR, "unreachable", "the tables lose packets between hosts"),
    HOSTS_UNJOINED(ERROR, "unreachable", "no cables join some hosts"),
    SWAPPED_CABLES(ERROR, "miscabled", "two cables are swapped"),
    WRONG_PORT(ERROR, "miscabled", "a plug is in the wrong port"),
    MIXED_UP_CABLES(ERROR, "miscabled", "several cables are mixed up"),
    MISSING_PLANNED_LINK(ERROR, "missing-link", "a planned cable is missing or down"),
    MISSING_NODE(ERROR, "missing-node", "a node of the earlier dump is gone"),
    UNKNOWN_NODE(ERROR, "unknown-node", "the plan names a node that is not in the fabric"),
    LOST_LANES(ERROR, "degraded-link", "a link has lost lanes"),
    NODE_GUID_IN_PARTITION(ERROR, "partition", "a node GUID stands where a port GUID belongs"),
    NO_FULL_MEMBER(ERROR, "partition", "a partition has no full member"),
    PKEY_TABLE_OVERFLOW(ERROR, "partition", "a port has more P_Keys than its table holds"),

    INCOMPLETE_DISCOVERY(WARNING, "incomplete-discovery", "the dump does not show the whole fabric"),
    DISCONNECTED_NODES(WARNING, "disconnected", "nodes are cut off from the rest of the fabric"),
    MISALIGNED_LID(WARNING, "invalid-lid", "a port's LID does not suit its LMC"),
    OTHER_FORWARDING_LOOP(WARNING, "forwarding-loop", "packets to or from switches go round in a circle"),
    OTHER_CREDIT_LOOP(WARNING, "credit-loop", "paths to or from switches close a credit loop"),
    OTHERS_UNREACHABLE(WARNING, "unreachable", "the tables lose packets to or from switches"),
    UNBALANCED_ROUTES(WARNING, "unbalanced-routes", "other tables would spread the traffic better"),
    UNUSABLE_PLAN_ROW(WARNING, "plan", "a planned cable could not be checked"),
    UNPLANNED_LINK(WARNING, "unplanned-link", "a cable is not in the plan"),
    BELOW_PLAN(WARNING, "degraded-link", "a link runs below its planned rate"),
    BELOW_NEIGHBOURS(WARNING, "degraded-link", "a link runs below its like neighbours"),
    FAR_BELOW_DEVICES(WARNING, "degraded-link", "a link runs far below what its devices can do"),
    GAP_IN_TREE(WARNING, "missing-link", "a cable is missing from a regular tree"),
    SINGLE_CABLE(WARNING, "single-point-of-failure", "one cable's failure would cut hosts off"),
    SINGLE_SWITCH(WARNING, "single-point-of-failure", "one switch's failure would cut off hosts of other switches"),
    UNKNOWN_GUID_IN_PARTITION(WARNING, "partition", "a member's GUID is not in the fabric"),
    SWITCH_PKEY_TABLE_OVERFLOW(WARNING, "partition", "a switch has more P_Keys than its table holds"),
    BAD_GROUP_CODE(WARNING, "partition", "a multicast group has an MTU or rate that is no code"),
    GROUP_TOO_FAST(WARNING, "partition", "ports are too slow to join a multicast group"),

    REPLACED_NODE(INFO, "replaced-node", "a node of the earlier dump was replaced"),
    BELOW_DEVICES(INFO, "degraded-link", "links run below the top speed of their devices"),
    FEW_UPLINKS(INFO, "missing-link", "a switch has fewer uplinks than its like"),
    ISOLATED_HOSTS(INFO, "partition", "partitions let some hosts talk to no other host");

    final Severity severity;
    final String code;
    final String summary;

    Problem(Severity severity, String code, String summary) {
        this.severity = severity;
        this.code = code;
        this.summary = summary;
    }
}
