package org.ibtwin.sim;

import java.util.Optional;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Port;

/**
 * The state of one direction of a link, and what has gone wrong on it so far.
 *
 * @param receiver the port at which errors are counted
 * @param rate what the link runs at now, which is less than the fabric's if it has trained down
 * @param worstRawBer the highest that {@code rawBer} has been
 * @param symbolErrors those that neither the FEC nor the link's retransmission made good, in packets or between them
 * @param damagedPackets those that this link spoilt
 * @param replays how often the link sent a part of a packet again
 * @param recoveries how often the receiver lost its lock on the signal and found it again
 * @param integrityErrors how often damaged packets came too close together
 * @param downs how often the link has gone down, for whatever reason
 * @param module what the receiver's module tells, if it is an optical one
 */
public record LinkErrors(
        Port receiver,
        LinkRate rate,
        Medium medium,
        double lengthMetres,
        Fec fec,
        double marginDb,
        double rawBer,
        double worstRawBer,
        long symbolErrors,
        long damagedPackets,
        long replays,
        long recoveries,
        long integrityErrors,
        long downs,
        Optional<ModuleReading> module) {}
