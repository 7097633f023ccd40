package org.ibtwin.fabric;

/** The standard performance counters of a port. */
public enum PortCounter {
    SYMBOL_ERRORS("SymbolErrorCounter"),
    LINK_ERROR_RECOVERIES("LinkErrorRecoveryCounter"),
    LINK_DOWNED("LinkDownedCounter"),
    RCV_ERRORS("PortRcvErrors"),
    RCV_REMOTE_PHYSICAL_ERRORS("PortRcvRemotePhysicalErrors"),
    /** Packets that came in here and could not be forwarded. */
    RCV_SWITCH_RELAY_ERRORS("PortRcvSwitchRelayErrors"),
    XMIT_DISCARDS("PortXmitDiscards"),
    XMIT_CONSTRAINT_ERRORS("PortXmitConstraintErrors"),
    RCV_CONSTRAINT_ERRORS("PortRcvConstraintErrors"),
    LOCAL_LINK_INTEGRITY_ERRORS("LocalLinkIntegrityErrors"),
    EXCESSIVE_BUFFER_OVERRUNS("ExcessiveBufferOverrunErrors"),
    VL15_DROPPED("VL15Dropped"),
    /** Words of four bytes, from the LRH to the ICRC. */
    XMIT_DATA_WORDS("PortXmitData"),
    RCV_DATA_WORDS("PortRcvData"),
    XMIT_PACKETS("PortXmitPkts"),
    RCV_PACKETS("PortRcvPkts"),
    /** Ticks in which the port had data to send and sent none. */
    XMIT_WAIT_TICKS("PortXmitWait");

    private final String standardName;

    PortCounter(String standardName) {
        this.standardName = standardName;
    }

    /** Returns the name that {@code perfquery} prints. */
    public String standardName() {
        return standardName;
    }
}
