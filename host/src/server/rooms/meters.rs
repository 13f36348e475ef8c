//! The rooms' metrics.

use metrics::{Counter, Gauge, Histogram};

pub(crate) struct Meters {
    pub rooms: Gauge,
    pub unjoined: Gauge,
    pub abandoned: Gauge,
    pub evicted: Counter,
    pub stored: Gauge,
    pub autoplaying: Gauge,
    pub players: Gauge,
    pub commands: Counter,
    pub store_up: Gauge,
    pub store_full: Gauge,
    pub commits: Histogram,
    pub conflicts: Counter,
}

fn gauge(name: &'static str, help: &'static str) -> Gauge {
    metrics::describe_gauge!(name, help);
    metrics::gauge!(name)
}

fn counter(name: &'static str, help: &'static str) -> Counter {
    metrics::describe_counter!(name, help);
    metrics::counter!(name)
}

fn histogram(name: &'static str, help: &'static str) -> Histogram {
    metrics::describe_histogram!(name, help);
    metrics::histogram!(name)
}

impl Meters {
    pub(crate) fn register() -> Self {
        Self {
            rooms: gauge("pocketgrid_rooms", "Rooms with seats that this host keeps"),
            unjoined: gauge(
                "pocketgrid_unjoined_rooms",
                "Rooms that wait for their first player",
            ),
            abandoned: gauge(
                "pocketgrid_abandoned_rooms",
                "Rooms with seats, none of them connected",
            ),
            evicted: counter(
                "pocketgrid_evicted_rooms_total",
                "Abandoned rooms that were ended early to make way",
            ),
            stored: gauge(
                "pocketgrid_stored_bytes",
                "Bytes stored for the rooms that this host keeps",
            ),
            autoplaying: gauge("pocketgrid_autoplay_rooms", "Rooms with autoplay on"),
            players: gauge("pocketgrid_players", "Seats connected to this host"),
            commands: counter(
                "pocketgrid_room_commands_total",
                "Commands from seated players",
            ),
            store_up: gauge("pocketgrid_store_up", "1 while the store works, else 0"),
            store_full: gauge(
                "pocketgrid_store_full",
                "1 while the store is out of space, else 0",
            ),
            commits: histogram(
                "pocketgrid_store_commit_seconds",
                "How long the store takes to answer a commit",
            ),
            conflicts: counter(
                "pocketgrid_store_conflicts_total",
                "Commits that lost to another host's and were tried again",
            ),
        }
    }
}
