//! A link as a QR code. Only the page knows its own address behind a proxy, so it says what it is.

use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use qrcode::QrCode;
use qrcode::render::svg::Color;
use serde::Deserialize;

/// The longest host name, with a long sub-path and a room's id.
const MAX_LINK_BYTES: usize = 512;

#[derive(Deserialize)]
pub(super) struct QrQuery {
    link: String,
}

pub(super) async fn respond(Query(QrQuery { link }): Query<QrQuery>) -> Response {
    let code = (link.len() <= MAX_LINK_BYTES).then(|| QrCode::new(link));
    let Some(Ok(code)) = code else {
        let message = format!("A link may take up to {MAX_LINK_BYTES} bytes.\n");
        return (StatusCode::URI_TOO_LONG, message).into_response();
    };
    let picture = code.render().dark_color(Color("#0e1220")).build();
    let headers = [
        (header::CONTENT_TYPE, "image/svg+xml"),
        (header::CACHE_CONTROL, "private, max-age=3600"),
    ];
    (headers, picture).into_response()
}
