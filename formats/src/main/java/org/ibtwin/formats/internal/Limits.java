package org.ibtwin.formats.internal;

/** How much input is accepted. Each limit lies above what a full subnet of 49,151 LIDs needs. */
public final class Limits {
    /** After unpacking. 49,151 switches of 254 cabled ports each make a dump of about 1.3 GiB. */
    public static final long MAX_FILE_BYTES = 2L << 30;

    /** Tables take about 80 bytes for each switch and LID: 20 GB for a full subnet with 5,000 switches. */
    public static final long MAX_TABLE_BYTES = 256L << 30;

    /** Leaves room for a partition that lists each port GUID of a subnet on one line. */
    public static final int MAX_LINE_BYTES = 4 << 20;

    public static final int MAX_NODES = 200_000;

    /** Nodes that share a GUID are told apart by comparing each with all. */
    public static final int MAX_NODES_PER_GUID = 4096;

    /** A notice counts all its cases, but spells out only the first few. */
    public static final int MAX_CASES_PER_NOTICE = 5;

    private Limits() {}
}
