package org.ibtwin.manager.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClient;
import org.jspecify.annotations.Nullable;

/**
 * Reads a subnet once: its cabling, managers, forwarding tables and counters. It sends nothing but Gets, at a bounded
 * rate. It does no I/O and reads no clock: {@link MadClient} says how to host it.
 */
public final class Collector implements MadClient {
    public static final String TOOL = "collect";

    private static final long SECOND_PS = Session.picoseconds(Duration.ofSeconds(1));

    /** A host cannot sleep for less than a millisecond, so the MADs that fell due in this time may go at once. */
    private static final long BURST_PS = Session.picoseconds(Duration.ofMillis(2));

    private final Session session;
    private final Requests requests;
    private final long gapPs;
    private final Snapshot.Builder snapshot;
    private final Instant epoch;
    private final List<Notice> notices = new ArrayList<>();
    private long nextSendPs;
    private boolean hasLink;

    /**
     * @param source what to call the port that it asks from
     * @param epoch the time at which the host's clock reads 0
     */
    public Collector(CollectorOptions options, String source, Instant epoch) {
        this.session = new Session(options.asManager(), (_, _) -> {});
        this.requests = session.requests();
        this.gapPs = Math.ceilDiv(SECOND_PS, options.madsPerSecond());
        this.snapshot = Snapshot.of(source, TOOL);
        this.epoch = epoch;
        Discovery.run(session, found -> found.ifPresent(this::read));
    }

    public boolean isFinished() {
        return requests.isFinished();
    }

    /** Returns what a finished collector has read, which is nothing if its own port has no link. */
    public Optional<Snapshot> snapshot() {
        return hasLink ? Optional.of(snapshot.build()) : Optional.empty();
    }

    /** Returns what could not be read. */
    public List<Notice> notices() {
        return List.copyOf(notices);
    }

    public MadCounts counts() {
        return session.counts();
    }

    @Override
    public void receive(long nowPs, Datagram datagram) {
        session.setTime(nowPs);
        Mad mad = datagram.mad();
        if (!requests.takeBack(mad) && (mad.length() < Mad.BYTES || !requests.takeAnswer(mad))) {
            session.dropUnexpected();
        }
    }

    @Override
    public void wake(long nowPs) {
        session.setTime(nowPs);
        requests.advance(nowPs);
    }

    @Override
    public @Nullable Datagram poll() {
        Datagram next = mustPause() ? null : session.poll();
        if (next != null) {
            nextSendPs = Math.max(nextSendPs, session.nowPs() - BURST_PS) + gapPs;
        }
        return next;
    }

    @Override
    public long nextDeadlinePs() {
        if (isFinished()) {
            return NEVER;
        }
        return mustPause() ? nextSendPs : Math.max(session.nowPs(), requests.duePs());
    }

    private boolean mustPause() {
        return session.nowPs() < nextSendPs;
    }

    private void read(Survey survey) {
        hasLink = true;
        notices.addAll(survey.notices());
        snapshot.fabric(survey.fabric());
        CounterSweep counters = new CounterSweep(requests, survey);
        SettingsSweep settings = new SettingsSweep(session, survey);
        long startPs = session.nowPs();
        counters.start();
        requests.then(() -> {
            // Rates come from the counters, so theirs is the snapshot's time.
            snapshot.time(epoch.plusNanos((startPs + session.nowPs()) / 2 / Session.PS_PER_NS));
            counters.readings().forEach(snapshot::add);
            notices.addAll(counters.notices());
            settings.start();
        });
        requests.then(() -> {
            settings.addTo(snapshot);
            notices.addAll(settings.notices());
        });
    }
}
