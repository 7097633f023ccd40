package org.ibtwin.sim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.wire.internal.ClassPortInfo;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.PortCounters;
import org.ibtwin.wire.internal.PortCounters.Counter;
import org.ibtwin.wire.internal.PortCounters.Place;
import org.ibtwin.wire.internal.Struct;

/** Serves the port counters. Each shows a total less what that was at the counter's last reset. */
final class PerformanceAgent {
    /** One counter of one attribute. The plain and the extended ones are reset apart. */
    private record Register(int attribute, PortCounter source, Place place) {}

    private static final List<Register> REGISTERS = registers();
    static final int REGISTER_COUNT = REGISTERS.size();

    private PerformanceAgent() {}

    private static List<Register> registers() {
        List<Register> all = new ArrayList<>();
        for (Counter counter : Counter.values()) {
            PortCounter source = PortCounter.valueOf(counter.name());
            all.add(new Register(PortCounters.ID, source, counter.plain()));
            // Wide error counters are optional, and would show garbage in tools under libumad2sim, which spoils the
            // last 32 bytes of a MAD.
            if (counter.isTraffic()) {
                all.add(new Register(PortCounters.EXTENDED_ID, source, counter.extended()));
            }
        }
        all.add(new Register(PortCounters.EXTENDED_ID, PortCounter.XMIT_PACKETS, PortCounters.UNICAST_XMIT_PACKETS));
        all.add(new Register(PortCounters.EXTENDED_ID, PortCounter.RCV_PACKETS, PortCounters.UNICAST_RCV_PACKETS));
        return List.copyOf(all);
    }

    /** Fills the answer, which is zeros, and returns the status. */
    static int serve(Subnet subnet, Port arrival, Mad request, Struct answer) {
        return switch (request.attribute()) {
            case ClassPortInfo.ID -> classPortInfo(answer);
            case PortCounters.ID, PortCounters.EXTENDED_ID -> counters(subnet, arrival, request, answer);
            default -> MadStatus.UNSUPPORTED_ATTRIBUTE;
        };
    }

    static void resetAll(Subnet subnet, Port port) {
        Arrays.setAll(subnet.live(port).totalsAtReset(), index -> subnet.total(port, REGISTERS.get(index).source));
    }

    private static int classPortInfo(Struct answer) {
        answer.set(ClassPortInfo.BASE_VERSION, Mad.BASE_VERSION)
                .set(ClassPortInfo.CLASS_VERSION, MadClass.version(MadClass.PERFORMANCE))
                .set(
                        ClassPortInfo.CAPABILITY_MASK,
                        ClassPortInfo.CAP_ALL_PORT_SELECT
                                | ClassPortInfo.CAP_EXTENDED_COUNTERS
                                | ClassPortInfo.CAP_XMIT_WAIT)
                .set(ClassPortInfo.RESPONSE_TIME, PortAgent.RESPONSE_TIME);
        return MadStatus.OK;
    }

    private static int counters(Subnet subnet, Port arrival, Mad request, Struct answer) {
        Struct asked = request.data();
        int number = asked.get(PortCounters.PORT_SELECT);
        List<Port> ports = select(arrival, number);
        answer.set(PortCounters.PORT_SELECT, number);
        if (ports.isEmpty()) {
            return MadStatus.INVALID_VALUE;
        }
        for (int index = 0; index < REGISTER_COUNT; index++) {
            Register register = REGISTERS.get(index);
            if (register.attribute == request.attribute()) {
                boolean selected = asked.isSet(register.place.select());
                long sum = sum(subnet, ports, index, selected && request.method() == MadMethod.SET);
                Field value = register.place.value();
                answer.set(register.place.select(), selected)
                        .set(value, Long.compareUnsigned(sum, value.max()) < 0 ? sum : value.max());
            }
        }
        return MadStatus.OK;
    }

    private static List<Port> select(Port arrival, int number) {
        if (number == PortCounters.ALL_PORTS) {
            return arrival.node().ports();
        }
        Port port = Smp.select(arrival, number);
        return port == null ? List.of() : List.of(port);
    }

    private static long sum(Subnet subnet, List<Port> ports, int register, boolean reset) {
        long sum = 0;
        for (Port port : ports) {
            long total = subnet.total(port, REGISTERS.get(register).source);
            long[] totalsAtReset = subnet.live(port).totalsAtReset();
            if (reset) {
                totalsAtReset[register] = total;
            }
            sum += total - totalsAtReset[register];
        }
        return sum;
    }
}
