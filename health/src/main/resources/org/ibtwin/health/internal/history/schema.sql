-- Version 1 of a history. Users keep these files for ever: a change needs a new version, and a step that upgrades.

CREATE TABLE snapshot (
    id INTEGER PRIMARY KEY,
    time_ms INTEGER NOT NULL,     -- since 1970, UTC
    tool TEXT NOT NULL,
    source TEXT NOT NULL,
    series INTEGER NOT NULL,      -- the id of its series' first snapshot; within a series, ids ascend with time
    scope TEXT NOT NULL,          -- '' for a sweep of the whole fabric, else a digest of what it is about
    digest TEXT NOT NULL UNIQUE,  -- of its content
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
    peer_place INTEGER, p_keys TEXT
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
    place INTEGER, vendor TEXT, part_number TEXT, serial_number TEXT, medium TEXT, length_metres REAL,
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

CREATE VIEW snapshots AS
SELECT id AS snapshot, datetime(time_ms / 1000, 'unixepoch') AS time, time_ms, tool, source, is_baseline, series,
       has_fabric
FROM snapshot WHERE NOT is_thinned;

CREATE VIEW nodes AS
SELECT s.snapshot, s.time, n.guid AS node_guid, n.kind, n.description, n.port_count
FROM snapshots s
JOIN node_span n ON n.series = s.series AND s.snapshot BETWEEN n.first_snapshot AND n.last_snapshot
WHERE s.has_fabric;

CREATE VIEW links AS
SELECT s.snapshot, s.time, l.a_guid, l.a_port, l.b_guid, l.b_port, l.rate
FROM snapshots s
JOIN link_span l ON l.series = s.series AND s.snapshot BETWEEN l.first_snapshot AND l.last_snapshot
WHERE s.has_fabric;

CREATE VIEW ports AS
SELECT s.snapshot, s.time, p.node_guid, p.port_guid, p.lid, p.description, p.port, x.status, x.rate, x.is_silent
FROM snapshots s
JOIN port_span x ON x.series = s.series AND s.snapshot BETWEEN x.first_snapshot AND x.last_snapshot
JOIN place p ON p.id = x.place;

CREATE VIEW counters AS
SELECT s.snapshot, s.time, s.time_ms, s.tool, p.node_guid, p.port_guid, p.lid, p.description, p.port,
       e.symbol_errors, e.link_error_recoveries, e.link_downed, e.rcv_errors, e.rcv_remote_physical_errors,
       e.rcv_switch_relay_errors, e.xmit_discards, e.xmit_constraint_errors, e.rcv_constraint_errors,
       e.local_link_integrity_errors, e.excessive_buffer_overruns, e.vl15_dropped,
       t.xmit_data_words, t.rcv_data_words, t.xmit_packets, t.rcv_packets, t.xmit_wait_ticks, e.saturated
FROM error_span e
JOIN place p ON p.id = e.place
JOIN snapshots s ON s.series = e.series AND s.snapshot BETWEEN e.first_snapshot AND e.last_snapshot
LEFT JOIN traffic t ON t.id = s.snapshot * 10000000 + e.place;

CREATE VIEW error_changes AS
SELECT s.id AS snapshot, datetime(s.time_ms / 1000, 'unixepoch') AS time, s.time_ms, s.tool,
       p.node_guid, p.port_guid, p.lid, p.description, p.port,
       e.symbol_errors, e.link_error_recoveries, e.link_downed, e.rcv_errors, e.rcv_remote_physical_errors,
       e.rcv_switch_relay_errors, e.xmit_discards, e.xmit_constraint_errors, e.rcv_constraint_errors,
       e.local_link_integrity_errors, e.excessive_buffer_overruns, e.vl15_dropped, e.saturated
FROM error_span e
JOIN snapshot s ON s.id = e.first_snapshot
JOIN place p ON p.id = e.place;
