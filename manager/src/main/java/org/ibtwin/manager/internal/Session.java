package org.ibtwin.manager.internal;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import org.ibtwin.fabric.Notice;
import org.ibtwin.wire.internal.Datagram;
import org.jspecify.annotations.Nullable;

/** What all phases of a manager share: the options, the time, and the ways to the subnet and to the listener. */
final class Session {
    static final long PS_PER_NS = 1000;

    private final ManagerListener listener;
    private final Requests requests;
    private final Timetable timetable;
    private final Queue<Datagram> outbox = new ArrayDeque<>();
    private ManagerOptions options;
    private long nowPs;
    private long portGuid;
    private long malformed;
    private long unexpected;
    private Set<Notice> problems = new HashSet<>();
    private Set<Notice> earlierProblems = Set.of();

    Session(ManagerOptions options, ManagerListener listener) {
        this.options = options;
        this.listener = listener;
        this.requests = new Requests(options);
        this.timetable = new Timetable(options);
    }

    static long picoseconds(Duration time) {
        return time.toNanos() * PS_PER_NS;
    }

    ManagerOptions options() {
        return options;
    }

    void setOptions(ManagerOptions options) {
        this.options = options;
    }

    Requests requests() {
        return requests;
    }

    Timetable timetable() {
        return timetable;
    }

    long nowPs() {
        return nowPs;
    }

    void setTime(long nowPs) {
        this.nowPs = nowPs;
    }

    /** Returns the GUID of the manager's port, or 0 until its node has answered. */
    long portGuid() {
        return portGuid;
    }

    void setPortGuid(long portGuid) {
        this.portGuid = portGuid;
    }

    /** Sends a datagram that awaits no answer. */
    void send(Datagram datagram) {
        outbox.add(datagram);
    }

    void refuse(Datagram request, int status) {
        send(request.reply(request.mad().response(status)));
    }

    @Nullable
    Datagram poll() {
        return outbox.isEmpty() ? requests.poll(nowPs) : outbox.remove();
    }

    void tell(ManagerEvent event) {
        listener.on(nowPs, event);
    }

    void problem(String code, String message) {
        problem(new Notice(code, message));
    }

    void problem(Notice notice) {
        if (problems.add(notice) && !earlierProblems.contains(notice)) {
            tell(new ManagerEvent.Problem(notice));
        }
    }

    /** Starts a sweep's list of problems. One that this sweep does not find is news again afterwards. */
    void turnPage() {
        earlierProblems = problems;
        problems = new HashSet<>();
    }

    void dropMalformed() {
        malformed++;
    }

    void dropUnexpected() {
        unexpected++;
    }

    MadCounts counts() {
        return new MadCounts(
                requests.gets(), requests.sets(), requests.retries(), requests.unanswered(), malformed, unexpected);
    }
}
