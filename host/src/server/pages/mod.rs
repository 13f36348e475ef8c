//! The web pages' routes.
//!
//! Every address that they give out is relative, so they work under any proxy's sub-path.

mod assets;
mod qr;

use axum::Router;
use axum::extract::{Path, RawQuery, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::server::refusals;
use crate::server::rooms::{Rooms, Setup};

/// Only the host's own scripts, styles, pictures and sockets; nothing inline; no text as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const SAFEGUARDS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A room's address is its key.
    (header::REFERRER_POLICY, "no-referrer"),
];

/// The three pages, and all that they load.
pub fn router(rooms: Rooms) -> Router {
    Router::new()
        .route("/", get(room))
        .route(
            "/life",
            get(async |headers| assets::page("Life", "field", &headers)),
        )
        .route(
            "/trilife",
            get(async |headers| assets::page("Trilife", "field", &headers)),
        )
        .route("/life/", get(Redirect::permanent("../life")))
        .route("/trilife/", get(Redirect::permanent("../trilife")))
        .route("/assets/{*path}", get(asset))
        .route("/qr.svg", get(qr::respond))
        .layer(map_response(safeguard))
        .with_state(rooms)
}

/// With a game's id, the 2048 page, which finds out for itself whether the game has ended.
/// Without one, the way to a new room.
async fn room(
    State(rooms): State<Rooms>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Response {
    let query = query.unwrap_or_default();
    let mut pairs = url::form_urlencoded::parse(query.as_bytes());
    if pairs.any(|(key, id)| key == "game" && !id.is_empty()) {
        return assets::page("2048", "room", &headers);
    }
    let once = [(header::CACHE_CONTROL, "no-store")];
    match rooms.create(Setup::default()).await {
        Ok(id) => (once, Redirect::to(&format!("./?game={id}"))).into_response(),
        Err(refusal) => {
            refusals::count(&refusal);
            let page = assets::page("2048", "room", &HeaderMap::new());
            (StatusCode::SERVICE_UNAVAILABLE, once, page).into_response()
        }
    }
}

async fn asset(Path(path): Path<String>, headers: HeaderMap) -> Response {
    assets::file(&path, &headers).unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
}

async fn safeguard(mut response: Response) -> Response {
    for (name, value) in SAFEGUARDS {
        let value = HeaderValue::from_static(value);
        response.headers_mut().insert(name, value);
    }
    response
}
