package org.ibtwin.twin.internal.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.scenario.Load;

/** What would mislead in a candidate's rows if it went unsaid. */
final class Caveats {
    private static final int ITEMS_SHOWN = 3;

    private Caveats() {}

    static List<Notice> of(Contender contender, List<Score> scores) {
        List<Notice> notices = new ArrayList<>();
        creditLoop(contender, scores).ifPresent(notices::add);
        List<String> unpriced = contender.outlay().unpricedItems();
        if (!unpriced.isEmpty()) {
            notices.add(new Notice(
                            "missing-price",
                            "the cost is not known without a price for " + Listing.of(unpriced, ITEMS_SHOWN))
                    .withItems(unpriced));
        }
        if (drops(contender) && scores.stream().anyMatch(score -> score.run().retransmittedPackets() > 0)) {
            notices.add(new Notice(
                    "no-tcp-congestion-control",
                    "packets were dropped; real TCP would slow down and resend only those, so it may do far better"));
        }
        contender.profile().stream()
                .flatMapToInt(profile -> profile.slots().stream())
                .filter(slots -> !fitsOneBus(contender.fabric(), slots))
                .forEach(slots -> notices.add(new Notice(
                        "several-buses",
                        "a real bus holds " + slots
                                + " boards; here each switch is a bus of any length, and its cables are bridges")));
        if (scores.stream().anyMatch(Caveats::isUniform)) {
            notices.add(
                    new Notice(
                            "load-follows-rate",
                            "uniform traffic asks for a share of each candidate's own link, so compare its Gb/s, not its time"));
        }
        return notices;
    }

    /** The flow engine would let such routes win, and with packets they fail for no cause that the table shows. */
    private static Optional<Notice> creditLoop(Contender contender, List<Score> scores) {
        RoutedFabric routed = contender.scenarios().getFirst().fabric();
        if (scores.stream().anyMatch(score -> score.run().deadlock().isPresent())) {
            return Optional.of(
                    new Notice("credit-loop", "the traffic ended in a deadlock; 'ibtwin route' shows the credit loop"));
        }
        boolean hasLoop = !drops(contender)
                && !routed.engine().equals(Optional.of(RoutingEngine.AUTO))
                && Verification.of(routed.routes()).creditLoops().stream().anyMatch(CreditLoop::amongHosts);
        return hasLoop
                ? Optional.of(new Notice(
                        "credit-loop", "the routes have a credit loop, and can deadlock; 'ibtwin route' shows it"))
                : Optional.empty();
    }

    private static boolean drops(Contender contender) {
        return contender.profile().filter(profile -> profile.links().drops()).isPresent();
    }

    private static boolean fitsOneBus(Fabric fabric, int slots) {
        return fabric.switches().size() == 1 && fabric.hosts().size() <= slots;
    }

    private static boolean isUniform(Score score) {
        return score.result().activity().load() instanceof Load.OfJob load
                && load.job().workload().equals("uniform");
    }
}
