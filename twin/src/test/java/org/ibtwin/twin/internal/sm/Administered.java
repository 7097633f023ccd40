package org.ibtwin.twin.internal.sm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.manager.internal.SubnetManager;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.SaLayout;
import org.ibtwin.wire.internal.SaTable;
import org.ibtwin.wire.internal.Struct;

/** Two switches with three EDR hosts each and one QDR cable between them, under a manager at host 0. */
final class Administered {
    private static final long SECOND_PS = 1_000_000_000_000L;

    final Fabric fabric = twoSwitches();
    final Subnet subnet = Subnet.withoutLids(fabric);
    private final ManagementPlane plane = new ManagementPlane(subnet);

    /** A request in the making. */
    final class Request {
        final Mad mad;
        private final SaLayout layout;

        private Request(int method, SaLayout layout) {
            this.layout = layout;
            this.mad = Mad.request(MadClass.ADMINISTRATION, method, layout.id(), 0);
        }

        Request with(Field component, long value) {
            mad.data().set(component, value);
            return masking(component);
        }

        Request with(Field component, Gid gid) {
            gid.writeTo(mad.data(), component);
            return masking(component);
        }

        Request withKey(long key) {
            mad.whole().set(SaHeader.SM_KEY, key);
            return this;
        }

        List<Mad> answersTo(int host) {
            List<Mad> answers = new ArrayList<>();
            try (Attachment client = plane.attach(host(host), false, answer -> answers.add(answer.mad()))) {
                client.send(Datagram.to(lid(0), mad));
            }
            settle();
            return answers;
        }

        int statusFor(int host) {
            return answersTo(host).getFirst().status();
        }

        List<Struct> recordsFor(int host) {
            Mad answer = answersTo(host).getFirst();
            assertThat(answer.status()).isZero();
            return SaTable.records(answer);
        }

        private Request masking(Field component) {
            long mask = mad.whole().getLong(SaHeader.COMPONENT_MASK);
            mad.whole().set(SaHeader.COMPONENT_MASK, mask | layout.mask(component));
            return this;
        }
    }

    Administered(ManagerOptions options) {
        plane.host(host(0), true, new SubnetManager(options, (_, _) -> {}));
        settle();
    }

    Request request(int method, SaLayout layout) {
        return new Request(method, layout);
    }

    Port host(int index) {
        return fabric.hostPorts().get(index);
    }

    int lid(int host) {
        return subnet.lid(host(host));
    }

    Gid gid(int host) {
        return new Gid(Gid.LINK_LOCAL_PREFIX, host(host).guid());
    }

    void settle() {
        plane.runUntil(plane.nowPs() + SECOND_PS);
    }

    static Fabric twoSwitches() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder left = sketch.addSwitch("left", 4, 3);
        sketch.connect(left, sketch.addSwitch("right", 4, 3), "4xQDR");
        return sketch.build();
    }
}
