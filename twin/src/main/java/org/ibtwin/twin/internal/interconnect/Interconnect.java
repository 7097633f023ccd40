package org.ibtwin.twin.internal.interconnect;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.design.internal.Rates;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Keywords;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.sim.SimulationSettings;

/** What a fabric's links, switches and adapters are made of. Its shape stays as it is. */
public sealed interface Interconnect permits Interconnect.InfiniBand, Profile {
    String name();

    /** Returns the rate that the fabric's links are given. */
    LinkRate rate();

    CpuCost cpu();

    /** Returns the settings for a fabric that this has {@linkplain #equip equipped}. */
    SimulationSettings applyTo(SimulationSettings settings);

    /** One generation. Its chips and its FEC follow from the rate. */
    record InfiniBand(LinkRate rate) implements Interconnect {
        @Override
        public String name() {
            return Rates.name(rate);
        }

        @Override
        public CpuCost cpu() {
            return CpuCost.RDMA;
        }

        @Override
        public SimulationSettings applyTo(SimulationSettings settings) {
            return settings;
        }
    }

    /** Returns each generation at four lanes, and then each profile. */
    static List<Interconnect> all() {
        return Stream.<Interconnect>concat(
                        Stream.of(LinkSpeed.values()).map(speed -> new InfiniBand(new LinkRate(4, speed))),
                        Profiles.ALL.stream())
                .toList();
    }

    static Interconnect named(String text) {
        return find(text)
                .orElseThrow(() -> new InputException("'" + text + "' is no interconnect; write one of " + names()));
    }

    /** Also finds other widths, such as {@code HDR100} and {@code 1xQDR}. Plain {@code InfiniBand} is NDR. */
    static Optional<Interconnect> find(String text) {
        String rate = text.strip().replaceFirst("(?i)^(infiniband|ib)[ _-]?", "");
        try {
            return Optional.of(new InfiniBand(Rates.parse(rate.isEmpty() && !text.isBlank() ? "NDR" : rate)));
        } catch (InputException _) {
            return Keywords.<Interconnect>find(
                    text, Profiles.ALL.toArray(Interconnect[]::new), profile -> ((Profile) profile).names());
        }
    }

    static String names() {
        return String.join(", ", all().stream().map(Interconnect::name).toList());
    }

    static SimulationSettings settingsOf(Optional<Interconnect> chosen) {
        return chosen.map(each -> each.applyTo(SimulationSettings.defaults())).orElse(SimulationSettings.defaults());
    }

    static FabricFile equipped(FabricFile file, Optional<Interconnect> chosen) {
        return chosen.map(each -> each.equip(file)).orElse(file);
    }

    /** Tells whether the fabric is made of this already. */
    default boolean isIn(Fabric fabric) {
        return this instanceof InfiniBand
                && fabric.links().stream().allMatch(link -> link.rate().equals(rate()));
    }

    /** Gives all links this rate, so that none has an assumed one, and forgets which chips the nodes had. */
    default FabricFile equip(FabricFile file) {
        List<Notice> notices = file.notices().stream()
                .filter(notice -> !notice.code().equals("assumed-rate"))
                .toList();
        Fabric fabric = isIn(file.fabric()) ? file.fabric() : recabled(file.fabric());
        return new FabricFile(fabric, file.format(), notices, file.conflicts());
    }

    private Fabric recabled(Fabric fabric) {
        FabricBuilder builder = fabric.toBuilder();
        fabric.nodes().forEach(node -> builder.node(node.index()).device(node.vendorId(), 0));
        for (Link link : fabric.links()) {
            NodeBuilder a = builder.node(link.a().node().index());
            NodeBuilder b = builder.node(link.b().node().index());
            builder.disconnect(a, link.a().number())
                    .connect(a, link.a().number(), b, link.b().number(), rate());
        }
        return builder.build();
    }
}
