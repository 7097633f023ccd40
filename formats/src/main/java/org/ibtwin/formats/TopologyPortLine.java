package org.ibtwin.formats;

import java.util.HexFormat;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.jspecify.annotations.Nullable;

/**
 * A port line of ibnetdiscover or ibsim. All but the port and the peer's id may be missing.
 *
 * <pre>
 * [PORT][ext N](LABEL)(GUID) "PEER"[PORT][ext N](GUID) w=2 # lid LID lmc LMC "DESCRIPTION" lid LID 4xEDR s=4
 * </pre>
 */
record TopologyPortLine(String peerId, CableLine cable) {
    private static final int MAX_GUID_DIGITS = 16;

    /** A port's number with what follows it in brackets. */
    private record Plug(int port, long guid, String label) {}

    static TopologyPortLine read(LineCursor line, int number, boolean onSwitch, IbsimRate fileRate) {
        Plug near = plug(line, onSwitch);
        line.expect('"');
        String peerId = line.upTo("\"");
        boolean toSwitch = peerId.startsWith("S-");
        Plug far = line.peek() == '[' ? plug(line, toSwitch) : new Plug(1, 0, "");
        IbsimRate options = options(line, fileRate);
        LineCursor.require(line.take('#') || line.atEnd());

        int lid = line.take("lid") ? line.decimal(CableEnd.MAX_LID) : CableEnd.NO_LID;
        int lmc = line.take("lmc") ? line.decimal(Lids.MAX_LMC) : 0;
        String description = line.take('"') ? line.upToLast("\"") : "";
        int farLid = line.take("lid") ? line.decimal(CableEnd.MAX_LID) : CableEnd.NO_LID;
        if (description.isEmpty() && farLid == CableEnd.NO_LID && onSwitch) {
            // A switch's port has no LID of its own, so a lone one is the peer's.
            farLid = lid;
        }
        String rateName = line.word();
        LinkRate rate = Rates.named(rateName);
        boolean mayBeCut = !line.isWhole() && (rate == null || (rate.speed() == LinkSpeed.FDR && line.atEnd()));
        return new TopologyPortLine(
                peerId,
                new CableLine(
                        number,
                        new CableEnd(near.port(), near.guid(), onSwitch ? CableEnd.NO_LID : lid, lmc, near.label(), ""),
                        new CableEnd(far.port(), far.guid(), farLid, 0, far.label(), description),
                        orOptions(rate, options),
                        mayBeCut));
    }

    private static @Nullable LinkRate orOptions(@Nullable LinkRate named, IbsimRate options) {
        return named != null ? named : options.best();
    }

    private static Plug plug(LineCursor line, boolean onSwitch) {
        line.expect('[');
        int port = line.decimal(Node.MAX_PORTS);
        line.expect(']');
        String label = line.take("[ext") ? line.upTo("]").strip() : "";
        if (!line.take('(')) {
            return new Plug(port, 0, label);
        }
        String text = line.upTo(")");
        if (line.take('(')) {
            long guid = line.hex();
            line.expect(')');
            return new Plug(port, guid, text);
        }
        return !onSwitch && isGuid(text)
                ? new Plug(port, HexFormat.fromHexDigitsToLong(text), label)
                : new Plug(port, 0, text);
    }

    private static IbsimRate options(LineCursor line, IbsimRate fileRate) {
        IbsimRate rate = fileRate;
        for (int option = line.peek(); line.take('w') || line.take('s') || line.take('e'); option = line.peek()) {
            line.expect('=');
            rate = rate.with(option, line);
        }
        return rate;
    }

    static boolean isGuid(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= MAX_GUID_DIGITS;
    }
}
