//! Which sites' pages may connect.

use std::str::FromStr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use url::Url;

use crate::server::refusal::Refusal;
use crate::server::refusals;

/// A site as a browser names it, such as `https://example.com`; or `*`.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Url::parse(text) {
            Ok(url) if url.origin().is_tuple() => Ok(Self(url.origin().ascii_serialization())),
            // An app's web view has a scheme of its own, as in `capacitor://localhost`.
            Ok(url) if url.has_host() => Ok(Self(text.trim_end_matches('/').into())),
            _ if text == "*" => Ok(Self(text.into())),
            _ => Err("expected a scheme and a host, such as https://example.com"),
        }
    }
}

/// Opens `routes` to the pages of the `allowed` sites, or of any if there are none.
///
/// CORS does not cover WebSockets, so other sites' requests are refused outright.
pub fn guard(routes: Router, allowed: Vec<Origin>) -> Router {
    // 2.x clients send credentials, with which browsers do not accept `*`. There are no cookies.
    let cors = CorsLayer::new()
        .allow_origin(AllowOrigin::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .allow_methods([Method::GET, Method::POST])
        .allow_credentials(true);
    routes
        .route_layer(cors)
        .route_layer(from_fn_with_state(Arc::from(allowed), check))
}

async fn check(State(allowed): State<Arc<[Origin]>>, request: Request, next: Next) -> Response {
    if admits(&allowed, request.headers()) {
        return next.run(request).await;
    }
    let message = "this page's origin is not one given with --allow-origin";
    refusals::respond(&Refusal::invalid(message), StatusCode::FORBIDDEN)
}

fn admits(allowed: &[Origin], headers: &HeaderMap) -> bool {
    // Only browsers send an origin, and any other program could send whichever it liked.
    // Version 8 of the WebSocket protocol has its own header for it.
    let origin = headers.get(header::ORIGIN);
    let Some(origin) = origin.or(headers.get("sec-websocket-origin")) else {
        return true;
    };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok());
    let is_own = origin
        .split_once("://")
        .is_some_and(|(_, site)| Some(site) == host);
    is_own
        || allowed.is_empty()
        || allowed
            .iter()
            .any(|Origin(site)| site == "*" || site == origin)
}
