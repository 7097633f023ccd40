package org.ibtwin.formats;

/** The kinds of file that describe a fabric. */
public enum FabricFormat {
    /** Plain, {@code -f}, {@code -g}, or in ibdiagnet's dialect. */
    IBNETDISCOVER("ibnetdiscover"),
    IBNETDISCOVER_PORTS("ibnetdiscover -p"),
    /** Plain or {@code -l}. */
    IBLINKINFO("iblinkinfo"),
    IBSIM("ibsim"),
    /** The link list of OpenSM or ibdiagnet. */
    LST("lst"),
    /** The database of ibdiagnet. */
    DB_CSV("db_csv"),
    /** The switches' ports, as ibdiagnet lists them. */
    NET_DUMP("net_dump"),
    /** The folder that ibdiagnet wrote. */
    IBDIAGNET("ibdiagnet"),
    /** The nodes and links that a scenario spells out. */
    SCENARIO("scenario");

    private final String label;

    FabricFormat(String label) {
        this.label = label;
    }

    /** Returns what users call the format. */
    @Override
    public String toString() {
        return label;
    }
}
