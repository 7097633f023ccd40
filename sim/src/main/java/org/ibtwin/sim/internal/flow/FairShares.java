package org.ibtwin.sim.internal.flow;

import static org.ibtwin.sim.internal.flow.Resource.SLACK;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.ibtwin.sim.internal.flow.Flow.Share;

/**
 * Keeps the rates of flows max-min fair as they come and go.
 *
 * <p>Think of all rates as rising together from zero, and of each flow as stopping when one of its resources is full.
 * After a change this is replayed, but only for the resources whose load differs from the last time, in order of the
 * rate at which that can first matter. All other flows stop where they did. So the work follows the rates that change,
 * and not the size of the fabric.
 */
final class FairShares {
    private final Heap<Resource> unsettled = new Heap<>();

    /** Resources that have changed since the last {@link #settle}. They wait here, since most change again. */
    private final List<Resource> changed = new ArrayList<>();

    private final Deque<Runnable> followUps = new ArrayDeque<>();
    private final Deque<Runnable> lastFollowUps = new ArrayDeque<>();

    /** Adds a flow that uses at least one resource. If it has them all to itself, it hears of its rate at once. */
    void add(Flow flow) {
        if (flow.isParked) {
            flow.isParked = false;
            flow.rateListener.setRate(flow.rate);
        } else {
            putIn(flow);
        }
    }

    /**
     * Ends a flow's claim, until it is added again. One that has met no other is only parked, as most soon come back.
     * At most one lingers on each resource.
     */
    void remove(Flow flow) {
        if (flow.isUndisturbed) {
            flow.isParked = true;
        } else {
            takeOut(flow);
        }
    }

    void setCapacity(Resource resource, double capacity) {
        if (capacity != resource.capacity) {
            disturb(resource);
            resource.capacity = capacity;
            changed.add(resource);
        }
    }

    /** Brings all rates up to date, and tells each flow whose rate changes. */
    void settle() {
        replay();
        while (!followUps.isEmpty() || !lastFollowUps.isEmpty()) {
            Deque<Runnable> round = followUps.isEmpty() ? lastFollowUps : followUps;
            for (int due = round.size(); due > 0; due--) {
                round.remove().run();
            }
            replay();
        }
    }

    /**
     * Has the next {@link #settle} run an action once all rates are known. It may add and remove flows, but must not go on
     * undoing what it did, or that never ends.
     */
    void whenSettled(Runnable action) {
        followUps.add(action);
    }

    /** Has it run an action only once those of {@link #whenSettled} have nothing left to change. */
    void whenAtRest(Runnable action) {
        lastFollowUps.add(action);
    }

    private void replay() {
        for (Resource resource : changed) {
            reconsider(resource);
        }
        changed.clear();
        while (!unsettled.isEmpty()) {
            double level = Double.longBitsToDouble(unsettled.firstKey());
            examine(unsettled.removeFirst(), level * SLACK);
        }
    }

    private void putIn(Flow flow) {
        Share narrowest = flow.shares[0];
        boolean isAlone = true;
        for (Share share : flow.shares) {
            disturb(share.resource);
            isAlone &= share.resource.shares.isEmpty();
            narrowest = share.rateAlone() < narrowest.rateAlone() ? share : narrowest;
            share.resource.add(share);
        }
        flow.isUndisturbed = isAlone;
        if (isAlone) {
            narrowest.resource.heldRate = narrowest.rateAlone();
            hold(flow, narrowest.resource);
        } else {
            for (Share share : flow.shares) {
                changed.add(share.resource);
            }
        }
    }

    private void takeOut(Flow flow) {
        if (flow.bottleneck != null) {
            flow.bottleneck.heldFlows--;
        }
        for (Share share : flow.shares) {
            share.resource.remove(share);
            if (share.resource.heldFlows > 0) {
                changed.add(share.resource);
            }
        }
        flow.bottleneck = null;
        flow.rate = 0;
    }

    /** Must come before each change to a resource, which one flow may have had to itself. */
    private void disturb(Resource resource) {
        if (resource.shares.size() == 1) {
            Flow only = resource.shares.getFirst().flow;
            only.isUndisturbed = false;
            if (only.isParked) {
                only.isParked = false;
                takeOut(only);
            }
        }
    }

    private void examine(Resource resource, double level) {
        double quietUpTo = resource.quietUpTo();
        if (quietUpTo > level) {
            examineAt(resource, quietUpTo);
            return;
        }
        double fullAt = resource.fullAt();
        boolean hasRoom = resource.heldFlows > 0 && fullAt > resource.heldRate * SLACK;
        double dueAt = hasRoom ? resource.heldRate : fullAt;
        if (dueAt > level && dueAt > Double.longBitsToDouble(unsettled.firstKey())) {
            examineAt(resource, dueAt);
        } else if (hasRoom) {
            release(resource);
        } else if (fullAt < Double.POSITIVE_INFINITY) {
            fill(resource, fullAt);
        }
    }

    private void release(Resource resource) {
        for (Share held : resource.shares) {
            Flow flow = held.flow;
            if (resource.holds(flow)) {
                flow.bottleneck = null;
                resource.heldFlows--;
                for (Share share : flow.shares) {
                    share.resource.release(share);
                    reconsider(share.resource);
                }
            }
        }
    }

    private void fill(Resource resource, double fullAt) {
        if (resource.heldFlows == 0 || fullAt * SLACK < resource.heldRate) {
            resource.heldRate = fullAt;
        }
        for (Share share : resource.shares) {
            Flow flow = share.flow;
            if (flow.bottleneck == null || flow.rate > resource.heldRate * SLACK) {
                hold(flow, resource);
            }
        }
    }

    private void hold(Flow flow, Resource bottleneck) {
        double rate = bottleneck.heldRate;
        Resource former = flow.bottleneck;
        if (former != null) {
            former.heldFlows--;
        }
        bottleneck.heldFlows++;
        flow.bottleneck = bottleneck;
        for (Share share : flow.shares) {
            if (former == null) {
                share.resource.settle(share, rate);
            } else {
                share.resource.changeLoad(share, rate - flow.rate);
            }
            // A flow that stops can only put off what is due elsewhere, or leave room for those held there.
            if (!share.resource.isQueued() && !share.resource.equals(bottleneck)) {
                reconsider(share.resource);
            }
        }
        if (rate != flow.rate) {
            flow.rate = rate;
            flow.rateListener.setRate(rate);
        }
    }

    private void reconsider(Resource resource) {
        examineAt(resource, resource.quietUpTo());
    }

    /** The bits of doubles that are not negative sort as the doubles do. */
    private void examineAt(Resource resource, double level) {
        long key = Double.doubleToRawLongBits(level);
        if (level < Double.POSITIVE_INFINITY && (!resource.isQueued() || key < resource.key)) {
            unsettled.put(resource, key);
        }
    }
}
