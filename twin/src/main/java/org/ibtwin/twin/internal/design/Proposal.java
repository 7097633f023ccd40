package org.ibtwin.twin.internal.design;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.ibtwin.design.internal.Choices;
import org.ibtwin.design.internal.Design;
import org.ibtwin.design.internal.Nearest;
import org.ibtwin.design.internal.Requirements;
import org.ibtwin.design.internal.SwitchModel;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.PriceList;

/**
 * The answer to a request: one design, and the others that were weighed.
 *
 * @param ranking empty if the request left nothing to weigh
 */
public record Proposal(Design design, Candidate figures, Optional<Ranking> ranking) {
    private static final int ITEMS_SHOWN = 3;

    /** Beyond this, the other candidates would keep a user waiting who may not want them. */
    private static final int MOST_PORTS_RANKED_UNASKED = 8_192;

    /**
     * With goals, takes the cheapest design that meets them. Without, takes the requirements as they are, and still
     * ranks others if they name neither a switch nor a shape, and are not large.
     */
    public static Proposal of(Requirements needs, Goals goals, Optional<PriceList> prices, DoubleConsumer progress) {
        if (goals.areSet()) {
            Ranking ranking = Ranking.of(needs, goals, prices, progress);
            Candidate cheapest = ranking.candidates().getFirst();
            return new Proposal(Design.of(cheapest.needs()), cheapest, Optional.of(ranking));
        }
        Design design = Nearest.designOrExplain(needs);
        Optional<Ranking> ranking = isOpen(needs) && isSmall(needs)
                ? Optional.of(Ranking.of(needs, goals, prices, progress))
                : Optional.empty();
        return new Proposal(design, Candidate.of(design, "", prices), ranking);
    }

    private static boolean isSmall(Requirements needs) {
        return needs.capacity() * needs.portsPerHost() <= MOST_PORTS_RANKED_UNASKED;
    }

    private static boolean isOpen(Requirements needs) {
        Choices chosen = needs.choices();
        return chosen.model == null && chosen.radix == null && chosen.rate == null && chosen.topology == null;
    }

    public boolean isChosen(Candidate candidate) {
        return candidate.identity().equals(figures.identity());
    }

    /** Returns what the costs rest on, and what was left out. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        if (ranking.isEmpty() && isOpen(design.needs())) {
            notices.add(new Notice(
                    "not-ranked",
                    "for so many hosts, other designs are weighed only with --bandwidth or --max-latency"));
        }
        SwitchModel model = design.needs().model();
        if (model.hasTwinPortCages() && design.needs().room().chassisSlots().isEmpty()) {
            notices.add(new Notice(
                    "twin-port-cages",
                    "a " + model.name() + " has two ports in each cage, and the parts count a cable end or transceiver"
                            + " for each port; order one twin-port part for two of them"));
        }
        notices.addAll(costNotices());
        return notices;
    }

    private List<Notice> costNotices() {
        List<Notice> notices = new ArrayList<>();
        Bill bill = figures.bill();
        if (!bill.isPriced()) {
            notices.add(new Notice(
                    "relative-costs",
                    "costs are rough estimates in relative units, where an NDR adapter is 1; for real ones, fill in the"
                            + " unit prices of parts.csv, which -o writes, and give it to --prices"));
        }
        if (!bill.unpriced().isEmpty()) {
            notices.add(new Notice(
                            "missing-price",
                            "the cost leaves out " + count(bill.unpriced().size(), "item") + " with no price: "
                                    + Listing.of(bill.unpriced(), ITEMS_SHOWN)
                                    + "; a cell of the price list must name each so")
                    .withItems(bill.unpriced()));
        }
        long unpriced = ranking.stream()
                .flatMap(ranked -> ranked.candidates().stream())
                .filter(candidate -> !candidate.bill().unpriced().isEmpty())
                .count();
        if (unpriced > 0) {
            notices.add(new Notice(
                    "unpriced-candidates",
                    "prices are missing for " + count(unpriced, "candidate")
                            + "; those come last and unmarked, though they may be cheaper"));
        }
        return notices;
    }
}
