package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Partition.Member;
import org.ibtwin.fabric.Partition.Selector;
import org.ibtwin.fabric.PartitionMulticast;

/** The partitions of a file so far. Rules with one P_Key add up, as do rules with one name and no P_Key. */
final class PartitionDrafts {
    private final Map<Integer, Draft> byPkey = new LinkedHashMap<>();
    private int nextFreePkey = 1;

    static final class Draft {
        final String name;
        final int pkey;
        final List<Member> members = new ArrayList<>();
        private final Map<String, PartitionMulticast> groupsByMgid = new LinkedHashMap<>();
        int serviceLevel;
        int line;

        private Draft(String name, int pkey) {
            this.name = name;
            this.pkey = pkey;
        }

        /** The first definition of a group stands. */
        void addGroups(List<PartitionMulticast> groups) {
            groups.forEach(group -> groupsByMgid.putIfAbsent(group.mgid(), group));
        }

        private Partition build() {
            return new Partition(name, pkey, serviceLevel, members, List.copyOf(groupsByMgid.values()), line);
        }
    }

    /** Starts as OpenSM does before it reads the first rule. */
    PartitionDrafts() {
        Draft byDefault = withPkey("Default", Partition.DEFAULT_PKEY);
        byDefault.members.add(new Member(Selector.ALL, 0, Membership.LIMITED, false, 0));
        byDefault.members.add(new Member(Selector.SELF, 0, Membership.FULL, false, 0));
    }

    /** Returns what OpenSM sets up when it has no rule to go by. */
    static List<Partition> withoutRules() {
        Member everyPort = new Member(Selector.ALL, 0, Membership.FULL, false, 0);
        List<PartitionMulticast> groups = new MulticastFlags().broadcastGroups(Partition.DEFAULT_PKEY, 0);
        return List.of(new Partition("Default", Partition.DEFAULT_PKEY, 0, List.of(everyPort), groups, 0));
    }

    Draft withPkey(String name, int pkey) {
        return byPkey.computeIfAbsent(pkey, _ -> new Draft(name, pkey));
    }

    /** Returns the partition of this name, or else a new one with the lowest P_Key that no earlier rule has. */
    Draft withoutPkey(String name) {
        return byPkey.values().stream()
                .filter(draft -> !name.isEmpty() && draft.name.equals(name))
                .min(Comparator.comparingInt(draft -> draft.pkey))
                .orElseGet(() -> withPkey(name, freePkey()));
    }

    List<Partition> build() {
        return byPkey.values().stream().map(Draft::build).toList();
    }

    private int freePkey() {
        while (byPkey.containsKey(nextFreePkey)) {
            nextFreePkey++;
        }
        return nextFreePkey;
    }
}
