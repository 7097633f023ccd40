package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.sim.HostLink;
import org.ibtwin.sim.internal.host.Copies;
import org.jspecify.annotations.Nullable;

/** What a rank sends over the link inside its host. Each connection that has messages has one event, which gives its number. */
final class Copier {
    private final RunningRank sender;
    private final HostLink link;
    private final List<Copies<RankMessage>> connections = new ArrayList<>();
    private final Map<Long, Integer> numberByOrderKey = new HashMap<>();

    Copier(RunningRank sender, HostLink link) {
        this.sender = sender;
        this.link = link;
    }

    void post(RankMessage message) {
        int number = numberByOrderKey.computeIfAbsent(message.orderKey, _ -> open(message.receiver));
        connections.get(number).post(message.postedPs, message.bytes, message);
    }

    @Nullable
    RankMessage takeIfDue(long nowPs, int number) {
        return connections.get(number).takeIfDue(nowPs);
    }

    private int open(RunningRank receiver) {
        int number = connections.size();
        connections.add(new Copies<>(
                link,
                sender.port.hostLinkEnd(),
                receiver.port.hostLinkEnd(),
                duePs -> sender.scheduleCounted(duePs, Events.COPIED, number)));
        return number;
    }
}
