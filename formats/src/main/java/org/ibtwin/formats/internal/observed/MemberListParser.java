package org.ibtwin.formats.internal.observed;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;

/** Reads ibdiagnet's {@code .pkey}, which lists the members of each partition. */
final class MemberListParser implements ToolParser {
    private static final Pattern GROUP = Pattern.compile("GROUP PKey:\\s*(\\w++) Hosts:\\s*(\\d{1,9})");
    private static final Pattern MEMBER =
            Pattern.compile("(Full|Part\\w*+|Limit\\w*+)\\s.*?(?:/P(\\d++))? lid=(\\w++) guid=(\\w++) dev=\\w++.*");
    private static final int MAX_KEY = 0xFFFF;
    private static final int FULL_MEMBER = 0x8000;

    private final Session session;
    private int key;
    private int membersLeft;

    MemberListParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher group = GROUP.matcher(line);
        if (group.matches()) {
            key = Values.integer(group.group(1), MAX_KEY) & ~FULL_MEMBER;
            membersLeft = Integer.parseInt(group.group(2));
            return true;
        }
        // The count keeps the members under a lost heading out of the partition before it.
        Matcher member = MEMBER.matcher(line);
        if (membersLeft == 0 || !member.matches()) {
            return false;
        }
        membersLeft--;
        PortRef port = NodeRef.UNKNOWN
                .withPortGuid(Values.hex(member.group(4)))
                .withLid(Values.lid(member.group(3)))
                .port(member.group(2) == null ? PortRef.UNNUMBERED : Values.port(member.group(2)));
        session.readings(Ibdiagnet.TOOL).port(port).addPKey(member.group(1).equals("Full") ? key | FULL_MEMBER : key);
        return true;
    }

    @Override
    public void end() {
        membersLeft = 0;
    }
}
