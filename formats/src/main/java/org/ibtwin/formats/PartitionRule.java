package org.ibtwin.formats;

import java.net.Inet6Address;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Partition.Member;
import org.ibtwin.fabric.Partition.Selector;
import org.ibtwin.formats.PartitionDrafts.Draft;
import org.ibtwin.formats.internal.OpenSmValue;
import org.ibtwin.formats.internal.TextInput;

/** One rule of a {@code partitions.conf}, from its heading to its semicolon, which may be lines further on. */
final class PartitionRule {
    static final String IF_REJECTED =
            "OpenSM would drop the whole file, and make every port a full member of the default partition";

    private final TextInput input;
    private final Draft partition;
    private final MulticastFlags multicast = new MulticastFlags();
    private Membership defaultMembership = Membership.LIMITED;
    private boolean atIndex0;
    private boolean ipoib;

    /** Starts a rule from the text before its colon. */
    PartitionRule(TextInput input, String heading, PartitionDrafts drafts) {
        this.input = input;
        List<PartitionSetting> settings = PartitionSetting.split(heading);
        partition = find(settings.getFirst(), drafts);
        settings.stream().skip(1).forEach(this::readFlag);
        partition.serviceLevel = multicast.serviceLevel();
        if (partition.line == 0) {
            partition.line = input.lineNumber();
        }
        if (ipoib) {
            partition.addGroups(multicast.broadcastGroups(partition.pkey, input.lineNumber()));
        }
    }

    static InputException rejected(TextInput input, String problem) {
        return input.error(problem + ". As it is, " + IF_REJECTED);
    }

    /** Reads as much of the rule's list as one line holds. An {@code mgid} takes the rest as its flags. */
    void readList(String text) {
        List<PartitionSetting> settings = PartitionSetting.split(text);
        for (int i = 0; i < settings.size(); i++) {
            PartitionSetting setting = settings.get(i);
            if (setting.name().equals("mgid")) {
                readGroup(setting, settings.subList(i + 1, settings.size()));
                return;
            }
            if (!setting.name().isEmpty() && !setting.abbreviates("NONE")) {
                readMember(setting);
            }
        }
    }

    private Draft find(PartitionSetting title, PartitionDrafts drafts) {
        boolean onlyPkey = title.value() == null && title.name().matches("\\d.*");
        String name = onlyPkey ? "" : title.name();
        String written = onlyPkey ? title.name() : title.value();
        long number = written == null
                ? 0
                : OpenSmValue.parse(written)
                        .orElseThrow(() -> rejected(input, "'" + written + "' is no P_Key; write one such as 0x0010"));
        int pkey = (int) (number & Partition.DEFAULT_PKEY);
        if (number >>> Short.SIZE != 0) {
            note("long-pkey", "OpenSM keeps only the low 15 bits of a P_Key", title.toString());
        }
        if (pkey == 0) {
            return drafts.withoutPkey(name);
        }
        Draft draft = drafts.withPkey(name, pkey);
        if (draft.line != 0 && !name.isEmpty() && !name.equalsIgnoreCase(draft.name)) {
            note(
                    "merged-partitions",
                    "rules whose P_Keys agree in the low 15 bits make one partition",
                    title + " joins " + draft.name + "=" + Partition.formatPkey(pkey));
        }
        return draft;
    }

    private void readFlag(PartitionSetting flag) {
        if (flag.isBlank() || multicast.take(flag)) {
            return;
        }
        Optional<Membership> membership = Optional.ofNullable(flag.value()).flatMap(PartitionRule::membership);
        if (flag.abbreviates("ipoib")) {
            ipoib = true;
        } else if (flag.abbreviates("defmember") && membership.isPresent()) {
            defaultMembership = membership.get();
        } else if (flag.name().equals("indx0")) {
            atIndex0 = true;
        } else {
            noteIgnored(flag);
        }
    }

    private void readMember(PartitionSetting entry) {
        Selector selector = Stream.of(Selector.values())
                .filter(keyword -> keyword != Selector.PORT_GUID && entry.abbreviates(keyword.name()))
                .findFirst()
                .orElse(Selector.PORT_GUID);
        long guid = OpenSmValue.parse(entry.name()).orElse(0);
        if (selector == Selector.PORT_GUID && guid == 0) {
            throw rejected(
                    input,
                    "'" + entry.name() + "' is no port; write a port GUID with 0x, ALL, ALL_CAS, ALL_SWITCHES,"
                            + " ALL_ROUTERS or SELF, with commas between them and ';' after the last");
        }
        partition.members.add(new Member(selector, guid, membershipOf(entry), atIndex0, input.lineNumber()));
    }

    private Membership membershipOf(PartitionSetting entry) {
        if (entry.value() == null) {
            return defaultMembership;
        }
        Optional<Membership> membership = membership(entry.value());
        if (membership.isEmpty()) {
            note(
                    "unknown-membership",
                    "OpenSM knows only full, limited and both, in lower case, and takes all else for limited",
                    entry.toString());
        }
        return membership.orElse(Membership.LIMITED);
    }

    /** A port with both keys reaches what one with the full key does. */
    private static Optional<Membership> membership(String word) {
        if ("full".startsWith(word) || "both".startsWith(word)) {
            return Optional.of(Membership.FULL);
        }
        return "limited".startsWith(word) ? Optional.of(Membership.LIMITED) : Optional.empty();
    }

    private void readGroup(PartitionSetting group, List<PartitionSetting> settings) {
        MulticastFlags flags = multicast.inherited();
        for (PartitionSetting setting : settings) {
            if (!setting.isBlank() && !flags.take(setting)) {
                noteIgnored(setting);
            }
        }
        byte[] mgid = parseMgid(group);
        if (flags.suitsRule(mgid, multicast, partition.pkey)) {
            partition.addGroups(flags.groups(mgid, partition.pkey, input.lineNumber()));
        } else {
            note(
                    "ignored-group",
                    "OpenSM creates no IP group whose P_Key, MTU or rate differs from that of its rule",
                    group.toString());
        }
    }

    private byte[] parseMgid(PartitionSetting group) {
        String problem = "'" + group + "' is no multicast GID; write one such as mgid=ff12:401b::1";
        try {
            byte[] mgid = Inet6Address.ofLiteral(String.valueOf(group.value())).getAddress();
            if (mgid.length == 2 * Long.BYTES && mgid[0] == (byte) 0xFF) {
                return mgid;
            }
        } catch (IllegalArgumentException e) {
            throw new InputException(input.place() + ": " + problem, e);
        }
        throw input.error(problem);
    }

    private void noteIgnored(PartitionSetting flag) {
        note("ignored-flag", "a flag that OpenSM does not know, or whose value is bad, is ignored", flag.toString());
    }

    private void note(String code, String problem, String thisCase) {
        input.notices().add(code, input.place(), problem, thisCase + " (line " + input.lineNumber() + ")");
    }
}
