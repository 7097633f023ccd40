package org.ibtwin.sim.internal.phy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.LinkErrors;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Subnet;
import org.jspecify.annotations.Nullable;

/**
 * The imperfect links of a subnet. A perfect one has no state here. Whoever advances the subnet moves this to the new time, then the managers, and then runs what is due here, so that neither acts in the other's past. Each method that does harm returns what undoes it, which may be run twice.
 */
public final class PhysicalLayer implements Subnet.Listener {
    /** A gradual change comes in so many steps. */
    private static final int STEPS = 100;

    private final Subnet subnet;
    private final LinkPhys phys;
    private final long seed;
    private final @Nullable LiveLink[] links;
    private final Agenda agenda = new Agenda();
    private final Map<ErrorRates.Channel, ErrorRates> knownRates = new HashMap<>();
    private final Map<LinkPhy, Double> knownMargins = new HashMap<>();
    private Consumer<String> chronicler = _ -> {};

    public PhysicalLayer(Subnet subnet, SimulationSettings settings) {
        this.subnet = subnet;
        this.phys = new LinkPhys(subnet.fabric(), settings.cabling());
        this.seed = settings.seed();
        this.links = new LiveLink[subnet.fabric().links().size()];
        subnet.addListener(this);
        if (phys.kinds().stream().anyMatch(LinkPhy::isImperfect)) {
            subnet.fabric().links().stream()
                    .filter(link -> link.isCable() && phys.of(link).isImperfect())
                    .forEach(this::live);
        }
    }

    public LinkPhys phys() {
        return phys;
    }

    /** Has someone told, in a sentence, when a link goes down or trains of its own accord. */
    public void setChronicler(Consumer<String> chronicler) {
        this.chronicler = chronicler;
    }

    /** Lets a cause act on the link at a port. It reaches its amount evenly, over the time given. */
    public Runnable apply(Port port, Cause cause, double amount, long overPs) {
        LiveLink link = live(port.link());
        Influence influence = new Influence(port, cause, amount);
        link.add(influence);
        List<Runnable> undoing = new ArrayList<>(List.of(() -> link.remove(influence)));
        if (overPs == 0) {
            influence.progress = 1;
        }
        for (int step = 1; overPs > 0 && step <= STEPS; step++) {
            double progress = (double) step / STEPS;
            undoing.add(agenda.after(Math.round(overPs * progress), () -> {
                influence.progress = progress;
                link.refresh();
            }));
        }
        link.refresh();
        return () -> undoing.forEach(Runnable::run);
    }

    /** Has a link train to no more than a rate, as when a lane has died. */
    public Runnable retrain(Link link, LinkRate rate) {
        return live(link).limit(rate);
    }

    /** Has a link that has trained down try for its best rate again. */
    public void trainToBest(Link link) {
        live(link).trainToBest();
    }

    /** Takes a link down for the first half of each period. */
    public Runnable flap(Link link, long periodPs) {
        return new Flapping(live(link), periodPs, agenda, news -> tell(link + " " + news))::stop;
    }

    /** Has something done after a time, and returns what calls it off. */
    public Runnable after(long waitPs, Runnable action) {
        return agenda.after(waitPs, action);
    }

    public long nowPs() {
        return agenda.nowPs();
    }

    /** Returns when a link next changes of its own accord, or {@link Long#MAX_VALUE}. */
    public long nextEventPs() {
        return agenda.nextPs();
    }

    /** Takes the packet engine's time, which may be past the next event by a window. */
    public void moveTo(long timePs) {
        agenda.moveTo(timePs);
    }

    public void runDue() {
        agenda.runDue();
    }

    /** Returns both directions of each link that is or has been imperfect. */
    public List<LinkErrors> errors(long nowPs) {
        return subnet.fabric().links().stream()
                .filter(link -> links[link.index()] != null)
                .flatMap(link -> Stream.of(errorsAt(link.a(), nowPs), errorsAt(link.b(), nowPs)))
                .toList();
    }

    public LinkErrors errorsAt(Port receiver, long nowPs) {
        Link link = receiver.link();
        return Objects.requireNonNullElseGet(links[link.index()], () -> create(link))
                .errorsAt(receiver, nowPs);
    }

    @Override
    public void portChanged(Port port) {
        LiveLink link = port.isLinked() ? links[port.link().index()] : null;
        if (link != null) {
            link.refresh();
        }
    }

    @Override
    public void nodeChanged(Node node) {}

    ErrorRates rates(LinkPhy phy, double rawBer) {
        return knownRates.computeIfAbsent(phy.channel(rawBer), ErrorRates::of);
    }

    double marginDb(LinkPhy phy) {
        return knownMargins.computeIfAbsent(phy, LinkPhy::marginDb);
    }

    void tell(String news) {
        chronicler.accept(news);
    }

    private LiveLink live(Link link) {
        LiveLink live = links[link.index()];
        if (live == null) {
            live = create(link);
            links[link.index()] = live;
            subnet.setLine(link.a(), live.lineInto(link.b()));
            subnet.setLine(link.b(), live.lineInto(link.a()));
        }
        return live;
    }

    private LiveLink create(Link link) {
        return new LiveLink(link, phys.of(link), seed, this, subnet, agenda);
    }
}
