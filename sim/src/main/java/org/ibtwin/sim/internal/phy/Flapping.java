package org.ibtwin.sim.internal.phy;

import java.util.function.Consumer;

/** A loose contact, which takes a link down at once, and then up and down in turn. */
final class Flapping {
    /** Of quicker turns, there would be too many to tell. */
    private static final long LEAST_TOLD_PERIOD_PS = 1_000_000_000;

    private final LiveLink link;
    private final long periodPs;
    private final Agenda agenda;
    private final Consumer<String> chronicler;
    private boolean isDown;
    private Runnable callOff = () -> {};

    Flapping(LiveLink link, long periodPs, Agenda agenda, Consumer<String> chronicler) {
        this.link = link;
        this.periodPs = periodPs;
        this.agenda = agenda;
        this.chronicler = chronicler;
        turn();
    }

    void stop() {
        callOff.run();
        if (isDown) {
            isDown = false;
            link.setSignalLost(false);
        }
    }

    private void turn() {
        isDown = !isDown;
        link.setSignalLost(isDown);
        callOff = agenda.after(periodPs / 2, this::turnAgain);
    }

    private void turnAgain() {
        if (periodPs >= LEAST_TOLD_PERIOD_PS) {
            chronicler.accept(isDown ? "has contact again" : "loses contact again");
        }
        turn();
    }
}
