-- Version 1 of a history. Users keep these files for ever: a change needs a new version, and a step that upgrades.
-- So does a new word for a kind, a state, a rate, a code or a medium, which an older ibtwin could not read.

CREATE TABLE snapshot (
    id INTEGER PRIMARY KEY,
    time_ms INTEGER NOT NULL,     -- since 1970, UTC
    tool TEXT NOT NULL,
    source TEXT NOT NULL,
    series INTEGER NOT NULL,      -- the id of the snapshot that began it; within a series, ids ascend with time
    scope TEXT NOT NULL,          -- '' for a sweep of the whole fabric, else a digest of what it is about
    digest TEXT NOT NULL,         -- of its content, without its time
    has_fabric INTEGER NOT NULL,
    has_tables INTEGER NOT NULL,
    ports INTEGER NOT NULL,
    silent_ports INTEGER NOT NULL,
    zero_elsewhere TEXT NOT NULL, -- the counters that were zero on the cabled ports that it does not list
    swept_nodes INTEGER NOT NULL, -- how many nodes the tool said that it asked, or 0
    is_baseline INTEGER NOT NULL DEFAULT 0,
    is_thinned INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX snapshot_by_time ON snapshot (time_ms) WHERE NOT is_thinned;
CREATE UNIQUE INDEX snapshot_by_digest ON snapshot (digest, time_ms);
CREATE INDEX snapshot_by_series ON snapshot (series);

-- A port or a node as a tool named it. Under another LID or description, it has another row.
CREATE TABLE place (
    id INTEGER PRIMARY KEY CHECK (id < 10000000),
    node_guid TEXT, port_guid TEXT, lid INTEGER, description TEXT, host TEXT, device TEXT, port INTEGER
);

-- The counters that always change. The id is snapshot * 10000000 + place, which packs rows tightest.
CREATE TABLE traffic (
    id INTEGER PRIMARY KEY,
    xmit_data_words INTEGER, rcv_data_words INTEGER, xmit_packets INTEGER, rcv_packets INTEGER, xmit_wait_ticks INTEGER
);

CREATE TABLE acknowledgement (
    code TEXT NOT NULL,
    node_guid TEXT,               -- NULL for anywhere
    port INTEGER,                 -- NULL for the whole node
    until_ms INTEGER NOT NULL,
    note TEXT NOT NULL
);

-- All else seldom changes. A row of a span table holds in each snapshot of its series from first_snapshot to
-- last_snapshot, which is the greatest integer while it still holds.

CREATE TABLE node_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    guid TEXT,                    -- a second node with the same GUID has '#2' after it
    guid_origin TEXT, kind TEXT, description TEXT, alias TEXT, port_count INTEGER, system_image_guid TEXT,
    vendor_id INTEGER, device_id INTEGER, has_enhanced_port0 INTEGER
);
CREATE INDEX node_span_by_end ON node_span (series, last_snapshot);
CREATE INDEX node_span_by_guid ON node_span (guid, alias IS NOT NULL);

CREATE TABLE address_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    guid TEXT, port INTEGER, port_guid TEXT, lid INTEGER, lmc INTEGER, label TEXT
);
CREATE INDEX address_span_by_end ON address_span (series, last_snapshot);

CREATE TABLE link_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    a_guid TEXT, a_port INTEGER, b_guid TEXT, b_port INTEGER, rate TEXT
);
CREATE INDEX link_span_by_end ON link_span (series, last_snapshot);

CREATE TABLE route_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    guid TEXT, first_lid INTEGER,
    ports TEXT                    -- two hex digits for each of up to 64 LIDs; 'ff' is no route
);
CREATE INDEX route_span_by_end ON route_span (series, last_snapshot);

CREATE TABLE port_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER, is_silent INTEGER, is_ethernet INTEGER, status TEXT, rate TEXT, enabled_rate TEXT,
    peer_place INTEGER, pkeys TEXT
);
CREATE INDEX port_span_by_end ON port_span (series, last_snapshot);

-- A span ends too where a traffic counter falls, so that within one each only rises.
CREATE TABLE error_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER,
    saturated TEXT,               -- the columns, here or in traffic, that are stuck at their greatest value
    symbol_errors INTEGER, link_error_recoveries INTEGER, link_downed INTEGER, rcv_errors INTEGER,
    rcv_remote_physical_errors INTEGER, rcv_switch_relay_errors INTEGER, xmit_discards INTEGER,
    xmit_constraint_errors INTEGER, rcv_constraint_errors INTEGER, local_link_integrity_errors INTEGER,
    excessive_buffer_overruns INTEGER, vl15_dropped INTEGER
);
CREATE INDEX error_span_by_end ON error_span (series, last_snapshot, first_snapshot, place);

CREATE TABLE counter_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER,
    kind TEXT,                    -- 'port', 'increase' (while the tool ran) or 'node' (summed over its ports)
    name TEXT, value INTEGER, is_saturated INTEGER
);
CREATE INDEX counter_span_by_end ON counter_span (series, last_snapshot);

CREATE TABLE signal_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER, fec TEXT, retransmits INTEGER, raw_ber REAL, effective_ber REAL, symbol_ber REAL,
    counted_seconds REAL
);
CREATE INDEX signal_span_by_end ON signal_span (series, last_snapshot);

CREATE TABLE cable_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER, vendor TEXT, part_number TEXT, serial_number TEXT, medium TEXT, length_m REAL,
    celsius TEXT, celsius_low REAL, celsius_high REAL,
    rx_dbm TEXT, rx_dbm_low REAL, rx_dbm_high REAL,
    tx_dbm TEXT, tx_dbm_low REAL, tx_dbm_high REAL
);
CREATE INDEX cable_span_by_end ON cable_span (series, last_snapshot);

CREATE TABLE device_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER, model TEXT, board TEXT, firmware TEXT, celsius REAL, uptime_seconds INTEGER,
    pcie_generation INTEGER, pcie_lanes INTEGER, capable_pcie_generation INTEGER, capable_pcie_lanes INTEGER
);
CREATE INDEX device_span_by_end ON device_span (series, last_snapshot);

CREATE TABLE manager_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    place INTEGER, state TEXT, priority INTEGER
);
CREATE INDEX manager_span_by_end ON manager_span (series, last_snapshot);

CREATE TABLE path_span (
    id INTEGER PRIMARY KEY, series INTEGER, first_snapshot INTEGER, last_snapshot INTEGER,
    position INTEGER, places TEXT, test TEXT, bytes INTEGER, latency_us REAL, gbps REAL, failure TEXT
);
CREATE INDEX path_span_by_end ON path_span (series, last_snapshot);

-- Three views that the others are built on.

CREATE VIEW whole_snapshot AS
SELECT *, datetime(time_ms / 1000, 'unixepoch') AS time FROM snapshot WHERE NOT is_thinned;

-- Any host can set its description. One that a spreadsheet or a terminal would act on is no name.
CREATE VIEW named_node AS
SELECT guid,
       iif(name GLOB '[=+@-]*' OR name GLOB '*[' || char(1) || '-' || char(31, 127) || '-' || char(159) || ']*',
           NULL, nullif(name, '')) AS name
FROM (SELECT guid, coalesce(alias, trim(description)) AS name FROM node_span n
      WHERE id = (SELECT id FROM node_span WHERE guid = n.guid ORDER BY alias IS NOT NULL DESC, id DESC));

CREATE VIEW named_place AS
SELECT id, node_guid, port_guid, lid, description, host, device, port,
       coalesce(
           (SELECT name FROM named_node WHERE guid = coalesce(node_guid, port_guid)),
           iif(name GLOB '[=+@-]*' OR name GLOB '*[' || char(1) || '-' || char(31, 127) || '-' || char(159) || ']*',
               NULL, nullif(name, '')),
           node_guid, port_guid, 'LID ' || lid) AS name
FROM (SELECT *, trim(iif(host IS NULL, coalesce(description, device), printf('%s %s', host, device))) AS name
      FROM place);

-- The views for users, which keep their columns in later versions. CROSS JOIN fixes the order of the loops, so that
-- a condition on a port is tested once for each span, and not again for each of its snapshots.

CREATE VIEW snapshots AS
SELECT id AS snapshot, time, time_ms, tool, source, has_fabric, has_tables, ports, silent_ports, is_baseline
FROM whole_snapshot;

CREATE VIEW nodes AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       coalesce((SELECT name FROM named_node WHERE guid = x.guid), x.guid) AS name,
       x.guid AS node_guid, x.kind, x.description, x.port_count
FROM node_span x
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot
WHERE s.has_fabric;

CREATE VIEW links AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       coalesce((SELECT name FROM named_node WHERE guid = x.a_guid), x.a_guid) AS a_name, x.a_guid, x.a_port,
       coalesce((SELECT name FROM named_node WHERE guid = x.b_guid), x.b_guid) AS b_name, x.b_guid, x.b_port, x.rate
FROM link_span x
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot
WHERE s.has_fabric;

CREATE VIEW ports AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.status, x.rate, x.is_silent
FROM port_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot;

CREATE VIEW counters AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.symbol_errors, x.link_error_recoveries, x.link_downed, x.rcv_errors, x.rcv_remote_physical_errors,
       x.rcv_switch_relay_errors, x.xmit_discards, x.xmit_constraint_errors, x.rcv_constraint_errors,
       x.local_link_integrity_errors, x.excessive_buffer_overruns, x.vl15_dropped,
       t.xmit_data_words, t.rcv_data_words, t.xmit_packets, t.rcv_packets, t.xmit_wait_ticks, x.saturated
FROM error_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot
LEFT JOIN traffic t ON t.id = s.id * 10000000 + x.place;

CREATE VIEW error_changes AS
SELECT s.id AS snapshot, datetime(s.time_ms / 1000, 'unixepoch') AS time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.symbol_errors, x.link_error_recoveries, x.link_downed, x.rcv_errors, x.rcv_remote_physical_errors,
       x.rcv_switch_relay_errors, x.xmit_discards, x.xmit_constraint_errors, x.rcv_constraint_errors,
       x.local_link_integrity_errors, x.excessive_buffer_overruns, x.vl15_dropped, x.saturated
FROM error_span x
CROSS JOIN snapshot s ON s.id = x.first_snapshot
CROSS JOIN named_place p ON p.id = x.place;

CREATE VIEW other_counters AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.name AS counter, x.value, x.is_saturated
FROM counter_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot
WHERE x.kind = 'port';

CREATE VIEW signals AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.fec, x.raw_ber, x.effective_ber, x.symbol_ber, x.counted_seconds
FROM signal_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot;

CREATE VIEW cables AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.vendor, x.part_number, x.serial_number, x.medium, x.length_m, x.celsius, x.rx_dbm, x.tx_dbm
FROM cable_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot;

CREATE VIEW devices AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device,
       x.model, x.board, x.firmware, x.celsius, x.pcie_generation, x.pcie_lanes
FROM device_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot;

CREATE VIEW managers AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       p.name, p.node_guid, p.port_guid, p.lid, p.description, p.host, p.device, p.port,
       x.state, x.priority
FROM manager_span x
CROSS JOIN named_place p ON p.id = x.place
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot;

CREATE VIEW paths AS
SELECT s.id AS snapshot, s.time, s.time_ms, s.tool,
       (SELECT json_group_array((SELECT name FROM named_place WHERE id = value)) FROM json_each(x.places)) AS ends,
       x.test, nullif(x.bytes, 0) AS bytes, x.latency_us, x.gbps, x.failure
FROM path_span x
CROSS JOIN whole_snapshot s ON s.series = x.series AND s.id BETWEEN x.first_snapshot AND x.last_snapshot;

CREATE VIEW acknowledgements AS
SELECT code, coalesce((SELECT name FROM named_node WHERE guid = node_guid), node_guid) AS name, node_guid, port,
       datetime(until_ms / 1000, 'unixepoch') AS until, until_ms, note
FROM acknowledgement;
