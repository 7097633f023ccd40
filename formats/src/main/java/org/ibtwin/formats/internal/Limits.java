package org.ibtwin.formats.internal;

/**
 * How much input is accepted. Each limit lies above what a full subnet of 49,151 LIDs needs. {@code docs/limits.md} has
 * them in a table.
 */
public final class Limits {
    /** After unpacking. 49,151 switches of 254 cabled ports each make a dump of about 1.3 GiB. */
    public static final long MAX_FILE_BYTES = 2L << 30;

    /** Tables take about 80 bytes for each switch and LID: 20 GB for a full subnet with 5,000 switches. */
    public static final long MAX_TABLE_BYTES = 256L << 30;

    /** For a file whose whole text is held in memory, such as a plan, a price list or a configuration. */
    public static final long MAX_HELD_BYTES = 256 << 20;

    /** Dumps and tables pack some ten or twenty times, and a bomb a thousand times. */
    public static final int MAX_GZIP_RATIO = 200;

    public static final int GZIP_BYTES_AT_ANY_RATIO = 16 << 20;

    /** Also with each alias written out. */
    public static final int MAX_YAML_BYTES = 3 << 20;

    public static final int MAX_YAML_ALIASES = 1000;

    /** Of lists and mappings within each other. */
    public static final int MAX_YAML_DEPTH = 32;

    /** Of a connection matrix. */
    public static final int MAX_FLOWS = 50_000_000;

    /** Of the body of a request to the page's server. */
    public static final int MAX_REQUEST_BYTES = 256 << 10;

    /** Leaves room for a partition that lists each port GUID of a subnet on one line. */
    public static final int MAX_LINE_BYTES = 4 << 20;

    public static final int MAX_NODES = 200_000;

    /** Nodes that share a GUID are told apart by comparing each with all. */
    public static final int MAX_NODES_PER_GUID = 4096;

    /** A notice counts all its cases, but a file of nothing but bad lines must not fill the memory with them. */
    public static final int MAX_ITEMS_PER_NOTICE = 100_000;

    /** Their figures are all in memory when they are gathered. */
    public static final int MAX_STUDY_RUNS = 1_000_000;

    private Limits() {}
}
