package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileFileTest {
    @TempDir
    Path folder;

    @Test
    void everyFigureComesBackToFourDigits() throws IOException {
        Random random = new Random(1);
        HostProfile profile = HostProfile.empty();
        for (HostFigure figure : HostFigure.values()) {
            profile = profile.with(figure, 1 + random.nextInt(60_000));
        }
        StringWriter text = new StringWriter();
        ProfileFile.write(profile, List.of("a comment\nhost-latency 1s"), text);

        HostProfile back = read(text.toString());

        for (HostFigure figure : HostFigure.values()) {
            assertThat(back.get(figure)).isCloseTo(profile.get(figure), withinPercentage(0.05));
        }
    }

    @Test
    void readsWhatPeopleType() throws IOException {
        HostProfile profile = read("\uFEFF# mine\r\nibtwin-profile 1\r\n\r\n\tDMA-Rate: 50Gbps # slow\r\n"
                + "inline-cost = 1.5 us/KiB\r\nmessage-rate unlimited");

        assertThat(profile.figures()).hasSize(3);
        assertThat(profile.get(HostFigure.DMA_RATE)).isEqualTo(50);
        assertThat(profile.get(HostFigure.INLINE_COST)).isEqualTo(1_500_000);
        assertThat(profile.get(HostFigure.MESSAGE_RATE)).isInfinite();
    }

    @ParameterizedTest
    @CsvSource({"0.25M/s", "250 k/s", "250K/s", "250000/s"})
    void aMessageRateMayBeInThousandsOrPlain(String rate) throws IOException {
        assertThat(read("ibtwin-profile 1\nmessage-rate " + rate).get(HostFigure.MESSAGE_RATE))
                .isEqualTo(0.25);
    }

    @Test
    void aRateMayCountBytes() throws IOException {
        assertThat(read("ibtwin-profile 1\ndma-rate 12 GB/s").get(HostFigure.DMA_RATE))
                .isEqualTo(96);
    }

    @ParameterizedTest
    @CsvSource({
        "host-latency 1us, :1: a profile starts with",
        "ibtwin-profile 2, :1: only version 1",
        "ibtwin-profile 1|speed 3, :2: 'speed' is no figure",
        "ibtwin-profile 1|dma-rate, :2: dma-rate has no value",
        "ibtwin-profile 1|dma-rate 25G, :2: '25G' is unclear",
        "ibtwin-profile 1|dma-rate 12M/s, :2: '12M/s' is no rate",
        "ibtwin-profile 1|message-rate 12Gb/s, :2: '12Gb/s' is no rate",
        "ibtwin-profile 1|dma-rate 0Gb/s, :2: dma-rate must be",
        "ibtwin-profile 1|jitter 1ns|jitter 2ns, :3: jitter is given twice"
    })
    void namesTheLineThatIsWrong(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('|', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private HostProfile read(String text) throws IOException {
        return ProfileFile.read(Files.writeString(folder.resolve("host.profile"), text));
    }
}
