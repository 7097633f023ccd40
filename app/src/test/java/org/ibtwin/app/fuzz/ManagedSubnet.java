package org.ibtwin.app.fuzz;

import java.nio.ByteBuffer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.manager.internal.sa.SubnetAdministrator;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClient;

/** A small subnet in memory, whose manager hears damaged answers. */
final class ManagedSubnet implements MadClient {
    private static final Fabric FABRIC = FabricTargets.ROUTED.fabric();
    private static final int DAMAGE_BYTES = 4;

    /** Long enough for a sweep that follows a timeout, or the periodic one. */
    private static final long RUN_PS = 12_000_000_000_000L;

    private final ManagementPlane plane = new ManagementPlane(Subnet.unconfigured(FABRIC));
    private final SubnetManager manager = new SubnetManager(ManagerOptions.defaults(), (_, _) -> {});
    private final Attachment tool = plane.attach(FABRIC.hostPorts().getLast(), false, _ -> {});
    private final ByteBuffer damage;
    private int heard;

    /** Each four bytes of damage are the number of an answer, in two, and the place and new value of a byte in it. */
    ManagedSubnet(byte[] damage) {
        this.damage = ByteBuffer.wrap(damage);
        manager.setAdministrator(new SubnetAdministrator(manager, SubnetAdministrator.DEFAULT_KEY));
        plane.host(FABRIC.hostPorts().getFirst(), true, this);
    }

    static int managerLid() {
        ManagedSubnet subnet = new ManagedSubnet(new byte[0]);
        subnet.run();
        return subnet.plane.subnet().lid(FABRIC.hostPorts().getFirst());
    }

    void run() {
        plane.runUntil(plane.nowPs() + RUN_PS);
    }

    void send(Datagram datagram) {
        tool.send(datagram);
    }

    @Override
    public void receive(long nowPs, Datagram datagram) {
        byte[] mad = datagram.mad().toBytes();
        for (int at = 0; at + DAMAGE_BYTES <= damage.limit(); at += DAMAGE_BYTES) {
            if (damage.getChar(at) % 512 == heard) {
                mad[Byte.toUnsignedInt(damage.get(at + 2))] = damage.get(at + 3);
            }
        }
        heard++;
        manager.receive(nowPs, datagram.with(Mad.of(mad)));
    }

    @Override
    public void wake(long nowPs) {
        manager.wake(nowPs);
    }

    @Override
    public Datagram poll() {
        return manager.poll();
    }

    @Override
    public long nextDeadlinePs() {
        return manager.nextDeadlinePs();
    }
}
