package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.twin.JobResult;

/** Where a job ran. */
record RankViews(Fabric fabric, JobResult job) {
    private static final int LONGEST_HOST_LIST = 100;

    Table addRows(Table table) {
        table.row("Ranks", Text.format("%,d on %s", job.rankPorts().size(), count(job.hosts(), "host")));
        if (job.hosts() < fabric.hosts().size()) {
            String list = job.hostList();
            table.row("Hosts", list.length() <= LONGEST_HOST_LIST ? list : "--json lists them");
        }
        return table;
    }

    void writeJson(Json json) {
        json.put("host_list", job.hostList());
    }
}
