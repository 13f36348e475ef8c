//! `/metrics`, in Prometheus's text format.

use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::header;
use axum::routing::get;
use metrics::{describe_counter, describe_gauge, gauge};
use metrics_exporter_prometheus::PrometheusBuilder;

/// The bounds of every histogram's buckets. All are of seconds.
const BUCKETS: [f64; 12] = [
    0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0,
];

/// Histograms keep every sample until it is sorted into buckets, whether or not anyone scrapes.
const UPKEEP: Duration = Duration::from_secs(2);

/// Starts recording what the `metrics` macros report, and returns the route that shows it.
pub fn start() -> anyhow::Result<Router> {
    let recorder = PrometheusBuilder::new()
        .set_buckets(&BUCKETS)?
        .install_recorder()?;
    describe_counter!(
        "pocketgrid_refusals_total",
        "Requests refused, by error code"
    );
    describe_counter!(
        "pocketgrid_dropped_clients_total",
        "Clients dropped, by cause"
    );
    describe_gauge!(
        "process_start_time_seconds",
        "When the server started, in Unix time"
    );
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    gauge!("process_start_time_seconds").set(started.as_secs_f64());

    let upkeep = recorder.clone();
    tokio::spawn(async move {
        loop {
            tokio::time::sleep(UPKEEP).await;
            upkeep.run_upkeep();
        }
    });
    let text = [(
        header::CONTENT_TYPE,
        "text/plain; version=0.0.4; charset=utf-8",
    )];
    Ok(Router::new().route("/metrics", get(async move || (text, recorder.render()))))
}
