package org.ibtwin.twin.internal.scenario.yaml;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;

class PartsTest {
    @Test
    void aSpineWithAHostIsASpineAndALeafWithoutIsNone() {
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> spines = List.of(sketch.addSwitch("spine0", 8, 1), sketch.addSwitch("spine1", 8, 0));
        for (int i = 0; i < 5; i++) {
            NodeBuilder leaf = sketch.addSwitch("leaf" + i, 8, i == 4 ? 0 : 4);
            spines.forEach(spine -> sketch.connect(leaf, spine));
        }

        assertThat(Parts.EACH_SPINE.namesIn(sketch.build())).containsExactly("spine0", "spine1");
    }
}
