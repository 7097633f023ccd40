package org.ibtwin.manager.internal;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.PortCounters;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A Get or Set, and what to do with its outcome.
 *
 * @param onAnswer gets a view of the answer's attribute
 * @param onFailure gets the answer's status, or {@link #NO_ANSWER}
 */
record Request(
        Recipient recipient,
        int method,
        Block block,
        @Nullable Struct data,
        Consumer<Struct> onAnswer,
        IntConsumer onFailure) {
    static final int NO_ANSWER = -1;

    static Request get(DirectedRoute route, Block block, Consumer<Struct> onAnswer, IntConsumer onFailure) {
        return new Request(new Recipient.Directed(route), MadMethod.GET, block, null, onAnswer, onFailure);
    }

    static Request set(
            DirectedRoute route, Block block, Struct data, Consumer<Struct> onAnswer, IntConsumer onFailure) {
        return new Request(new Recipient.Directed(route), MadMethod.SET, block, data, onAnswer, onFailure);
    }

    /** Asks for SMInfo. The Get bears the sender's GUID, so that it is known for ours if it comes back undelivered. */
    static Request smInfo(DirectedRoute route, long ownGuid, Consumer<ManagerInfo> onAnswer, IntConsumer onFailure) {
        Struct mark = Struct.zeros(SmInfo.BYTES).set(SmInfo.GUID, ownGuid);
        return new Request(
                new Recipient.Directed(route),
                MadMethod.GET,
                new Block(SmInfo.ID, 0),
                mark,
                answer -> onAnswer.accept(ManagerInfo.read(answer)),
                onFailure);
    }

    /** Asks the performance agent at a LID about one of its ports, or with port 0 about itself. */
    static Request performance(int lid, int attribute, int port, Consumer<Struct> onAnswer, IntConsumer onFailure) {
        Struct selection = Struct.zeros(Short.BYTES).set(PortCounters.PORT_SELECT, port);
        return new Request(
                new Recipient.Performance(lid), MadMethod.GET, new Block(attribute, 0), selection, onAnswer, onFailure);
    }

    /** Returns the same request with another way to fail. */
    Request orElse(Runnable onFailure) {
        return new Request(recipient, method, block, data, onAnswer, _ -> onFailure.run());
    }

    /** Returns the same question, with nothing to do but to say if it has an answer now. */
    Request again(Runnable onAnswer) {
        return new Request(recipient, method, block, data, _ -> onAnswer.run(), _ -> {});
    }

    Datagram toDatagram(int transactionId, long mKey) {
        Mad mad = Mad.request(recipient.managementClass(), method, block.attribute(), block.modifier())
                .setTransactionId(Integer.toUnsignedLong(transactionId));
        if (data != null) {
            mad.data().put(data);
        }
        return recipient.address(mad, mKey);
    }
}
