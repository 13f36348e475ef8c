//! The files of `host/web`, built into the binary.

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::{Embed, EmbeddedFile};

#[derive(Embed)]
#[folder = "web"]
#[exclude = "*.json"]
struct Web;

/// The script, style or picture at this path under `/assets/`.
pub(super) fn file(path: &str, request: &HeaderMap) -> Option<Response> {
    let file = Web::get(path).filter(|_| !path.ends_with(".html"))?;
    let media_type = format!("{}; charset=utf-8", file.metadata.mimetype());
    Some(respond(request, &etag([&file]), &media_type, file.data))
}

/// A page: the layout, around the `page.html` of the folder that has its script and its style.
pub(super) fn page(title: &str, folder: &str, request: &HeaderMap) -> Response {
    let parts = ["shell/layout.html", &format!("{folder}/page.html")]
        .map(|path| Web::get(path).expect("each page's parts are built in"));
    let [layout, main] = parts
        .each_ref()
        .map(|part| String::from_utf8_lossy(&part.data));
    let html = layout
        .replace("{{title}}", title)
        .replace("{{page}}", &title.to_lowercase())
        .replace("{{folder}}", folder)
        .replace("{{main}}", &main);
    respond(request, &etag(&parts), "text/html; charset=utf-8", html)
}

fn etag<'a>(files: impl IntoIterator<Item = &'a EmbeddedFile>) -> String {
    let hashes = files.into_iter().map(|file| file.metadata.sha256_hash());
    let bytes = hashes.flat_map(|hash| hash.into_iter().take(8));
    let digits: String = bytes.map(|byte| format!("{byte:02x}")).collect();
    format!("\"{digits}\"")
}

/// A browser may keep it but must ask before each use, so that an upgrade reaches everyone.
fn respond(request: &HeaderMap, etag: &str, media_type: &str, body: impl Into<Body>) -> Response {
    let validity = [(header::ETAG, etag), (header::CACHE_CONTROL, "no-cache")];
    // A proxy that compresses marks the tag as weak, and a browser may list several.
    let held = request.get(header::IF_NONE_MATCH);
    if held.is_some_and(|tags| tags.to_str().is_ok_and(|tags| tags.contains(etag))) {
        return (StatusCode::NOT_MODIFIED, validity).into_response();
    }
    (validity, [(header::CONTENT_TYPE, media_type)], body.into()).into_response()
}
