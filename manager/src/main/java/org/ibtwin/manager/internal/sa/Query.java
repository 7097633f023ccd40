package org.ibtwin.manager.internal.sa;

import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.SaLayout;
import org.ibtwin.wire.internal.Struct;

/**
 * A request: a record, of which only the components in the mask count.
 *
 * @param requester the end port that asks
 */
record Query(SaLayout layout, Mad mad, Port requester) {
    static Query of(SaLayout layout, Mad mad, Port requester) throws Refusal {
        Refusal.unless(mad.length() >= SaHeader.BYTES, SaHeader.STATUS_INVALID_REQUEST);
        return new Query(layout, mad, requester);
    }

    /** Tells whether the requester gave a key. A wrong one never gets this far. */
    boolean trusted() {
        return mad.whole().isSet(SaHeader.SM_KEY);
    }

    Struct record() {
        return mad.data().slice(0, layout.bytes());
    }

    boolean has(Field... components) {
        long wanted = layout.mask(components);
        return (mask() & wanted) == wanted;
    }

    int get(Field component) {
        return record().get(component);
    }

    int getOr(Field component, int otherwise) {
        return has(component) ? get(component) : otherwise;
    }

    Gid gid(Field component) {
        return Gid.read(record(), component);
    }

    /** Compares a record in those of these components that the query gives. */
    boolean agreesIn(Struct candidate, Field... components) {
        return layout.agree(record(), candidate, mask() & layout.mask(components));
    }

    /** Compares a record in all components that the query gives, except these. */
    boolean agreesApartFrom(Struct candidate, Field... components) {
        return layout.agree(record(), candidate, mask() & ~layout.mask(components));
    }

    private long mask() {
        return mad.whole().getLong(SaHeader.COMPONENT_MASK);
    }
}
