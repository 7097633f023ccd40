package org.ibtwin.wire.internal;

/** The attributes of a performance agent that hold {@link Counter}s. A Set resets those that it selects. */
public final class PortCounters {
    /** Narrow counters, which stop at their highest value. */
    public static final int ID = 0x0012;

    /** Counters of 64 bits. */
    public static final int EXTENDED_ID = 0x001D;

    public static final Field PORT_SELECT = new Field(8, 8);
    public static final int ALL_PORTS = 0xFF;

    private PortCounters() {}

    /** Where an attribute holds a counter, and the one bit that selects it. */
    public record Place(Field value, Field select) {}

    /** The counters that both attributes have, under the names of the model's. */
    public enum Counter {
        SYMBOL_ERRORS(32, 16, 31, 576, 63),
        LINK_ERROR_RECOVERIES(48, 8, 30, 640, 62),
        LINK_DOWNED(56, 8, 29, 704, 61),
        RCV_ERRORS(64, 16, 28, 768, 60),
        RCV_REMOTE_PHYSICAL_ERRORS(80, 16, 27, 832, 59),
        RCV_SWITCH_RELAY_ERRORS(96, 16, 26, 896, 58),
        XMIT_DISCARDS(112, 16, 25, 960, 57),
        XMIT_CONSTRAINT_ERRORS(128, 8, 24, 1024, 56),
        RCV_CONSTRAINT_ERRORS(136, 8, 23, 1088, 55),
        LOCAL_LINK_INTEGRITY_ERRORS(152, 4, 22, 1152, 54),
        EXCESSIVE_BUFFER_OVERRUNS(156, 4, 21, 1216, 53),
        VL15_DROPPED(176, 16, 20, 1280, 52),
        XMIT_DATA_WORDS(192, 32, 19, 64, 31),
        RCV_DATA_WORDS(224, 32, 18, 128, 30),
        XMIT_PACKETS(256, 32, 17, 192, 29),
        RCV_PACKETS(288, 32, 16, 256, 28),
        XMIT_WAIT_TICKS(320, 32, 151, 1344, 51);

        private final int offset;
        private final int bits;
        private final int selectBit;
        private final int extendedOffset;
        private final int extendedSelectBit;

        Counter(int offset, int bits, int selectBit, int extendedOffset, int extendedSelectBit) {
            this.offset = offset;
            this.bits = bits;
            this.selectBit = selectBit;
            this.extendedOffset = extendedOffset;
            this.extendedSelectBit = extendedSelectBit;
        }

        public Place plain() {
            return place(offset, bits, selectBit);
        }

        /** Tells whether it counts data or packets, which every extended attribute does. */
        public boolean isTraffic() {
            return compareTo(XMIT_DATA_WORDS) >= 0 && compareTo(RCV_PACKETS) <= 0;
        }

        /** But for traffic, this needs {@link ClassPortInfo#CAP2_EXTENDED_ERROR_COUNTERS}. */
        public Place extended() {
            return place(extendedOffset, Long.SIZE, extendedSelectBit);
        }
    }

    // These only the extended attribute has.
    public static final Place UNICAST_XMIT_PACKETS = place(320, Long.SIZE, 27);
    public static final Place UNICAST_RCV_PACKETS = place(384, Long.SIZE, 26);
    public static final Place MULTICAST_XMIT_PACKETS = place(448, Long.SIZE, 25);
    public static final Place MULTICAST_RCV_PACKETS = place(512, Long.SIZE, 24);

    private static Place place(int offset, int bits, int selectBit) {
        return new Place(new Field(offset, bits), new Field(selectBit, 1));
    }
}
