package org.ibtwin.formats.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.fabric.Notice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriceListReaderTest {
    @TempDir
    Path folder;

    private PriceList read(String text) throws IOException {
        return PriceListReader.read(Files.writeString(folder.resolve("prices.csv"), text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item,price\nswitch,21500\ncable 1.5 m,99.5\n",
                "\uFEFFItem;Unit price\r\nSwitch;21.500,00 €\r\nCable 1,5m;99,50 €\r\n",
                "Price list 2026,,\n\nPart,Description,Cost (USD)\nX1,switch,\"$21,500\"\nX2,cable 1.5 m,$99.50\n",
                "Artikel\tPreis\nswitch\tCHF 21'500.-\ncable 1.5 m\tCHF 99.50\n",
                "item,price\nswitch,￥２１５００\ncable 1.5 m,９９．５\n",
                "prix;article\n21\u202f500;switch\n99,5;cable 1.5 m\n",
                "item;price\nswitch;21.500\ncable 1.5 m;99,50\nsupport;on request\n",
                "item,quantity,unit_price,total_price,relative_cost\nswitch,2,2.15E+04,43000,1\ncable 1.5 m,1,99.5,,1\n"
            })
    void readsPricesAsSpreadsheetsSaveThem(String text) throws IOException {
        PriceList prices = read(text);

        assertThat(prices.priceOf("switch").orElseThrow()).isEqualByComparingTo("21500");
        assertThat(prices.priceOf("cable 1.5 m").orElseThrow()).isEqualByComparingTo("99.5");
        assertThat(prices.priceOf("cable 15 m")).isEmpty();
        assertThat(prices.notices()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "n/a", "TBD", " $-  "})
    void aPriceThatIsNotKnownIsNotZero(String cell) throws IOException {
        assertThat(read("item,price\nswitch," + cell + "\n").priceOf("switch")).isEmpty();
    }

    @Test
    void saysWhenItTakesAMarkForThousands() throws IOException {
        PriceList prices = read("item;price\nswitch;21.500\n");

        assertThat(prices.priceOf("switch").orElseThrow()).isEqualByComparingTo("21500");
        assertThat(prices.notices()).extracting(Notice::code).containsExactly("thousands-assumed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cable,5\nswitch,21,500.00",
                "cable,5\nswitch,-3",
                "cable,5\nswitch,21k",
                "cable,$5\nswitch,€7",
                "switch,5\nswitch,7",
                "a,1.5\nswitch,1.250\nb,\"1,5\""
            })
    void blamesTheLineOfADoubtfulPrice(String rows) {
        assertThatThrownBy(() -> read("item,price\n" + rows + "\n").priceOf("switch"))
                .hasMessageContaining("prices.csv:3: ");
    }

    @Test
    void refusesToChooseBetweenColumnsOfPrices() {
        assertThatThrownBy(() -> read("item,list price,net price\nswitch,7,5\n"))
                .hasMessageContaining("prices.csv:1: several columns");
    }
}
