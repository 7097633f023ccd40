package org.ibtwin.fabric;

/** How a port belongs to a partition. Two members can talk unless both are limited. */
public enum Membership {
    NONE,
    LIMITED,
    FULL
}
