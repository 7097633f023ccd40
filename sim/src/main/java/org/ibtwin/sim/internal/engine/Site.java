package org.ibtwin.sim.internal.engine;

/**
 * Where the engine keeps a port.
 *
 * @param unit counted within the shard
 * @param slot the port's place in its unit; in a switch, its number
 */
record Site(int shard, int unit, int slot) {}
