package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.List;

/** A machine: the adapters whose descriptions give one host name. Hosts compare by identity. */
public final class Host {
    private final String name;
    private final boolean named;
    private final List<Node> adapters;
    private final List<Port> linkedPorts;

    Host(String name, boolean named, List<Node> adapters) {
        this.name = name;
        this.named = named;
        this.adapters = List.copyOf(adapters);
        this.linkedPorts = Fabric.concat(adapters, Node::linkedPorts);
    }

    /** Returns this host in a copy of its fabric. */
    Host among(List<Node> copies) {
        List<Node> own = new ArrayList<>(adapters.size());
        for (Node adapter : adapters) {
            own.add(copies.get(adapter.index()));
        }
        return new Host(name, named, own);
    }

    /** Returns the host name or, where none is known, the GUID of the one adapter. */
    public String name() {
        return name;
    }

    /** Tells whether the host name is known. A factory description gives none. */
    public boolean isNamed() {
        return named;
    }

    /** Returns the adapters, with {@code mlx5_2} before {@code mlx5_10}. */
    public List<Node> adapters() {
        return adapters;
    }

    public List<Port> linkedPorts() {
        return linkedPorts;
    }

    @Override
    public String toString() {
        return name;
    }
}
