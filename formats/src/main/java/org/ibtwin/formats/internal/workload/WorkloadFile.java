package org.ibtwin.formats.internal.workload;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.workload.Workload;

/**
 * The traffic that a file describes.
 *
 * @param notices what the file asks for and the workload leaves out
 */
public record WorkloadFile(Workload workload, List<Notice> notices) {
    public WorkloadFile {
        notices = List.copyOf(notices);
    }
}
