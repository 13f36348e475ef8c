//! The web pages' routes.
//!
//! Every address that they give out is relative, so they work under any proxy's sub-path.

mod assets;
mod qr;

use axum::Router;
use axum::extract::{Path, RawQuery, State};
use axum::http::header::{self, HeaderMap};
use axum::http::{StatusCode, Uri};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::server::refusals;
use crate::server::rooms::{Rooms, Setup};
use crate::web::{self, SERVICE_WORKER};

/// A worker runs under the policy of its own script, which lets it compile WebAssembly.
const WORKER_POLICY: &str =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

/// The pages, and all that they load.
pub(crate) fn router(rooms: Rooms) -> Router {
    let file = |path: &'static str| get(async move |headers| assets::respond(path, &headers));
    let mut router = Router::new().route("/", get(room));
    for page in ["life", "trilife", "handheld"] {
        let without_slash = Redirect::permanent(&format!("../{page}"));
        router = router
            .route(&format!("/{page}"), file(page))
            .route(&format!("/{page}/"), get(without_slash));
    }
    router
        .route(&format!("/{SERVICE_WORKER}"), file(SERVICE_WORKER))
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
        return assets::respond("index.html", &headers);
    }
    let once = [(header::CACHE_CONTROL, "no-store")];
    match rooms.create(Setup::default()).await {
        Ok(id) => (once, Redirect::to(&format!("./?game={id}"))).into_response(),
        Err(refusal) => {
            refusals::count(&refusal);
            let page = assets::respond("index.html", &HeaderMap::new());
            (StatusCode::SERVICE_UNAVAILABLE, once, page).into_response()
        }
    }
}

async fn asset(Path(path): Path<String>, headers: HeaderMap) -> Response {
    assets::respond(&format!("assets/{path}"), &headers)
}

async fn safeguard(uri: Uri, response: Response) -> impl IntoResponse {
    let for_page = |folder| web::policy(folder) + "; frame-ancestors 'none'";
    let policy = match uri.path() {
        path if path.ends_with("/worker.js") => WORKER_POLICY.to_owned(),
        "/" => for_page("room"),
        "/handheld" => for_page("handheld"),
        _ => for_page("field"),
    };
    let safeguards = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A room's address is its key.
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    let policy = [(header::CONTENT_SECURITY_POLICY, policy)];
    (policy, safeguards, response)
}
