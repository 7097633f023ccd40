package org.ibtwin.routing;

import java.util.List;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Routes;

/** How {@link Router} should route. Immutable. */
public final class RoutingOptions {
    private final RoutingEngine engine;
    private final List<Node> roots;
    private final int virtualLanes;
    private final DoubleConsumer progress;

    private RoutingOptions(RoutingEngine engine, List<Node> roots, int virtualLanes, DoubleConsumer progress) {
        this.engine = engine;
        this.roots = roots;
        this.virtualLanes = virtualLanes;
        this.progress = progress;
    }

    /** Returns {@link RoutingEngine#AUTO} on one virtual lane. */
    public static RoutingOptions defaults() {
        return new RoutingOptions(RoutingEngine.AUTO, List.of(), 1, _ -> {});
    }

    public RoutingOptions withEngine(RoutingEngine engine) {
        return new RoutingOptions(engine, roots, virtualLanes, progress);
    }

    /**
     * Names the switches at the top of the tree, for the engines that rank switches from there.
     *
     * @throws InputException if one of them is no switch
     */
    public RoutingOptions withRoots(List<Node> roots) {
        for (Node root : roots) {
            if (!root.isSwitch()) {
                throw new InputException(root + " is no switch, so it cannot be a root");
            }
        }
        return new RoutingOptions(engine, List.copyOf(roots), virtualLanes, progress);
    }

    /**
     * Allows the engine up to this many data lanes. It uses more than one only where that shortens paths.
     *
     * @throws InputException unless it is 1 to {@value Routes#MAX_VIRTUAL_LANES}
     */
    public RoutingOptions withVirtualLanes(int virtualLanes) {
        if (virtualLanes < 1 || virtualLanes > Routes.MAX_VIRTUAL_LANES) {
            throw new InputException(
                    "routes can use 1 to %d virtual lanes, not %d".formatted(Routes.MAX_VIRTUAL_LANES, virtualLanes));
        }
        return new RoutingOptions(engine, roots, virtualLanes, progress);
    }

    /** Has the engine tell what share of a long search is done, from 0 to 1. A regular tree needs none. */
    public RoutingOptions withProgress(DoubleConsumer progress) {
        return new RoutingOptions(engine, roots, virtualLanes, progress);
    }

    public RoutingEngine engine() {
        return engine;
    }

    /** Returns the given roots, or none if the engine is to find its own. */
    public List<Node> roots() {
        return roots;
    }

    public int virtualLanes() {
        return virtualLanes;
    }

    DoubleConsumer progress() {
        return progress;
    }
}
