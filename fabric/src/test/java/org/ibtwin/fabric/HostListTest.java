package org.ibtwin.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
    @Test
    void expandsInTheOrderWrittenWithTheWidthOfTheFirstNumber() {
        assertThat(HostList.expand("z,n[08-10,3],m[9-10]"))
                .containsExactly("z", "n08", "n09", "n10", "n3", "m9", "m10");
    }

    @Test
    void multipliesBracketsAndKeepsWhatFollowsThem() {
        assertThat(HostList.expand("r[1-2]n[1-2] mlx5_0, last\n"))
                .containsExactly("r1n1 mlx5_0", "r1n2 mlx5_0", "r2n1 mlx5_0", "r2n2 mlx5_0", "last");
    }

    @Test
    void compressesRuns() {
        assertThat(HostList.compress(List.of("login", "n08", "n09", "n10", "n12", "m9", "m10", "x1")))
                .isEqualTo("login,n[08-10,12],m[9-10],x1");
    }

    @Test
    void whatIsCompressedExpandsToTheSameNames() {
        Random random = new Random(1);
        List<String> prefixes = List.of("n", "n0", "r1n", "", "n" + "9".repeat(17));
        for (int round = 0; round < 2000; round++) {
            List<String> names = new ArrayList<>();
            while (names.size() < 12) {
                String prefix = prefixes.get(random.nextInt(prefixes.size()));
                int first = random.nextInt(105);
                for (int i = random.nextInt(4); i >= 0; i--) {
                    names.add(random.nextInt(9) == 0 ? "n" : prefix + first++);
                }
            }

            assertThat(HostList.expand(HostList.compress(names))).isEqualTo(names);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"n[1-2", "n1]", "n[]", "n[a-b]", "n[3-1]", "n[[1]]", "n[0-999999999999999999]", "[1-999][1-999]"
            })
    void refusesMalformedAndBoundlessLists(String list) {
        assertThatThrownBy(() -> HostList.expand(list))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(list);
    }
}
