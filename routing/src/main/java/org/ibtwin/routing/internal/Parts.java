package org.ibtwin.routing.internal;

import java.util.Arrays;

/** The connected parts of a {@link SwitchGraph}, each explored breadth first from one of its switches. */
public final class Parts {
    private final int[] partOf;
    private final int[] sizes;
    private final int[] visitOrder;
    private int count;

    public Parts(SwitchGraph graph) {
        partOf = new int[graph.switchCount()];
        sizes = new int[graph.switchCount()];
        visitOrder = new int[graph.switchCount()];
        Arrays.fill(partOf, SwitchGraph.NONE);
        int visited = 0;
        for (int s = 0; s < partOf.length; s++) {
            if (partOf[s] == SwitchGraph.NONE && graph.hostCount(s) > 0) {
                visited = explore(graph, s, visited);
            }
        }
        for (int s = 0; s < partOf.length; s++) {
            if (partOf[s] == SwitchGraph.NONE) {
                visited = explore(graph, s, visited);
            }
        }
    }

    public int count() {
        return count;
    }

    /** Returns how many switches are in the same part as this one, itself included. */
    public int sizeAround(int switchIndex) {
        return sizes[partOf[switchIndex]];
    }

    /** Returns all switches part by part, nearest first from a switch of the part that has hosts, if any has. */
    public int[] breadthFirst() {
        return visitOrder.clone();
    }

    private int explore(SwitchGraph graph, int start, int first) {
        int end = first;
        visitOrder[end++] = start;
        partOf[start] = count;
        for (int i = first; i < end; i++) {
            int s = visitOrder[i];
            for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
                if (partOf[graph.to(c)] == SwitchGraph.NONE) {
                    partOf[graph.to(c)] = count;
                    visitOrder[end++] = graph.to(c);
                }
            }
        }
        sizes[count++] = end - first;
        return end;
    }
}
