package org.ibtwin.bridge.internal.ibsim;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.ibtwin.bridge.internal.ibsim.Poller.Watch;
import org.ibtwin.bridge.internal.ibsim.UnixSocket.Received;
import org.ibtwin.wire.internal.Datagram;

/**
 * Stands in for ibsim. It has no thread of its own and never blocks on a client: the owner calls {@link #serve} over
 * and over. Only {@link #wake} may be called from other threads.
 *
 * <p>Anyone on the machine can list and reach an abstract socket, so each datagram of another user is dropped.
 */
public final class IbsimServer implements AutoCloseable {
    /** One descriptor each. The shim, under which this process may itself run, takes over those from 1024 up. */
    public static final int MOST_CLIENTS = 256;

    /** How often to look for requests that have timed out, and for clients that died without a word. */
    private static final Duration ROUND = Duration.ofMillis(100);

    /** How many datagrams to take from one socket before the others get their turn. */
    private static final int BURST = 64;

    private static final int NAME_BYTES = 12;

    private final SimulatedSubnet subnet;
    private final int uid;
    private final String name = unguessableName();
    private final UnixSocket control = new UnixSocket();
    private final UnixSocket probe = new UnixSocket();
    private final Poller poller = new Poller();
    private final Map<String, Client> clientsByControlSocket = new LinkedHashMap<>();
    private final LongAdder dropped = new LongAdder();
    private long lastRoundNanos = System.nanoTime();

    public IbsimServer(SimulatedSubnet subnet) {
        this(subnet, Libc.GETEUID.call());
    }

    IbsimServer(SimulatedSubnet subnet, int uid) {
        this.subnet = subnet;
        this.uid = uid;
        if (!control.bind(name + ":ctl")) {
            close();
            throw new IllegalStateException("cannot bind the socket " + name);
        }
    }

    /** Returns the value for the clients' {@code IBSIM_SOCKNAME}. */
    public String socketName() {
        return name;
    }

    public int clientCount() {
        return clientsByControlSocket.size();
    }

    /** Counts the datagrams that were malformed or another user's, and those for a client that had stopped reading. */
    public long droppedDatagrams() {
        return dropped.sum();
    }

    /** Sleeps until there is work, for at most this long. */
    public void await(int timeoutMs) {
        if (timeoutMs > 0) {
            poller.await(watches(), clientCount() == 0 ? timeoutMs : (int) Math.min(timeoutMs, ROUND.toMillis()));
        }
    }

    /** Does the work that there is, and tells whether any socket had some. */
    public boolean serve() {
        List<Watch> ready = poller.await(watches(), 0);
        ready.forEach(watch -> watch.whenReady().run());
        long nowNanos = System.nanoTime();
        if (nowNanos - lastRoundNanos >= ROUND.toNanos()) {
            lastRoundNanos = nowNanos;
            reap();
            clientsByControlSocket.values().forEach(client -> client.expire(nowNanos));
        }
        return !ready.isEmpty();
    }

    /** Ends the current {@link #await}, or the next one if no {@link #serve} comes first. */
    public void wake() {
        poller.wake();
    }

    @Override
    public void close() {
        List.copyOf(clientsByControlSocket.keySet()).forEach(this::remove);
        control.close();
        probe.close();
        poller.close();
    }

    private List<Watch> watches() {
        List<Watch> watches = new ArrayList<>();
        for (Client client : clientsByControlSocket.values()) {
            watches.add(new Watch(client.socket(), client.hasOutput(), () -> serveData(client)));
        }
        // Last, since it closes the sockets of clients that leave.
        watches.add(new Watch(control, false, () -> drain(control, this::serveControl)));
        return watches;
    }

    private void drain(UnixSocket socket, Consumer<Received> action) {
        for (int i = 0; i < BURST; i++) {
            Received received = socket.receive();
            if (received == null) {
                return;
            }
            if (received.uid() == uid) {
                action.accept(received);
            } else {
                dropped.increment();
            }
        }
    }

    private void serveData(Client client) {
        client.flush();
        drain(client.socket(), received -> {
            Datagram datagram = DataMessage.parse(received.bytes());
            if (datagram == null) {
                dropped.increment();
            } else {
                client.send(datagram);
            }
        });
    }

    private void serveControl(Received received) {
        ControlMessage request = ControlMessage.parse(received.bytes());
        if (request == null || received.sender().isEmpty()) {
            dropped.increment();
        } else {
            control.sendTo(received.sender(), answer(request, received));
        }
    }

    private byte[] answer(ControlMessage request, Received origin) {
        if (request.type() == ControlMessage.CONNECT) {
            return connect(request, origin);
        }
        Client client = clientsByControlSocket.get(origin.sender());
        if (client == null) {
            return request.refusal();
        }
        return switch (request.type()) {
            case ControlMessage.VENDOR ->
                request.vendorReply(client.attachment().nodeInfo());
            case ControlMessage.NODE_INFO -> request.reply(client.attachment().nodeInfo());
            case ControlMessage.PORT_INFO -> request.reply(client.attachment().portInfo());
            case ControlMessage.PKEYS -> request.reply(client.attachment().pkeys());
            case ControlMessage.SET_MANAGER -> {
                client.setManager(request.argument() != 0);
                yield request.acknowledgement();
            }
            case ControlMessage.DISCONNECT -> {
                remove(origin.sender());
                yield request.acknowledgement();
            }
            default -> request.refusal();
        };
    }

    private byte[] connect(ControlMessage request, Received origin) {
        remove(origin.sender());
        if (clientCount() == MOST_CLIENTS) {
            reap();
        }
        UnixSocket socket = new UnixSocket();
        Client client = new Client(bindFreeSlot(socket), socket, dropped);
        if (client.slot() < MOST_CLIENTS
                && socket.connect(name + ":in" + request.argument())
                && client.attach(subnet, request.host(), origin.pid())) {
            clientsByControlSocket.put(origin.sender(), client);
            return request.grant(client.slot());
        }
        client.close();
        return request.refusal();
    }

    /** Returns {@link #MOST_CLIENTS} if there is none. A slot whose name someone else has taken is passed over. */
    private int bindFreeSlot(UnixSocket socket) {
        BitSet used = new BitSet();
        clientsByControlSocket.values().forEach(client -> used.set(client.slot()));
        int slot = used.nextClearBit(0);
        while (slot < MOST_CLIENTS && !socket.bind(name + ":out" + slot)) {
            slot = used.nextClearBit(slot + 1);
        }
        return slot;
    }

    private void reap() {
        clientsByControlSocket.keySet().stream()
                .filter(controlSocket -> !probe.finds(controlSocket))
                .toList()
                .forEach(this::remove);
    }

    private void remove(String controlSocket) {
        Client client = clientsByControlSocket.remove(controlSocket);
        if (client != null) {
            client.close();
        }
    }

    /** Nobody can take the name first, and no tool of an earlier run finds this server. */
    private static String unguessableName() {
        byte[] random = new byte[NAME_BYTES];
        new SecureRandom().nextBytes(random);
        return "ibtwin-" + HexFormat.of().formatHex(random);
    }
}
