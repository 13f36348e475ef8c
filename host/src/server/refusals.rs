//! Sending a refusal, which the metrics count.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use super::limits;
use crate::server::refusal::{Code, Refusal};

/// The answer to an HTTP request that is refused.
pub(crate) fn respond(refusal: &Refusal, status: StatusCode) -> Response {
    count(refusal);
    (status, Json(refusal)).into_response()
}

/// Counts a refusal in the metrics as it is sent, and logs it if a limit is the cause.
pub(crate) fn count(refusal: &Refusal) {
    metrics::counter!("pocketgrid_refusals_total", "code" => refusal.code.as_str()).increment(1);
    if matches!(
        refusal.code,
        Code::Full | Code::TooLarge | Code::RateLimited
    ) {
        limits::reached(refusal.code.as_str(), &refusal.message);
    }
}
