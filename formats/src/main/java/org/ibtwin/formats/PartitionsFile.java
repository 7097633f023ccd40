package org.ibtwin.formats;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;

/**
 * What OpenSM makes of a {@code partitions.conf}.
 *
 * @param source the file's name, for messages
 * @param partitions the default partition, which always exists, and then the others in the order of the file
 * @param notices what OpenSM would ignore, or take otherwise than it looks
 */
public record PartitionsFile(String source, List<Partition> partitions, List<Notice> notices) {
    public PartitionsFile {
        partitions = List.copyOf(partitions);
        notices = List.copyOf(notices);
    }
}
