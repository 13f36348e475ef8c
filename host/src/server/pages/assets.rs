//! The pages' files over HTTP: revalidated by their tags, and compressed once.

use std::collections::HashMap;
use std::io::Write;
use std::sync::{LazyLock, OnceLock};

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::web::{self, Edition, File};

struct Asset {
    file: File,
    /// Weak, since it stands for the file both plain and compressed.
    etag: String,
    gzipped: OnceLock<Vec<u8>>,
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    let asset = |file: File| Asset {
        etag: format!("W/\"{}\"", web::fingerprint(&file.bytes)),
        gzipped: OnceLock::new(),
        file,
    };
    let files = Edition::Server.files().into_iter();
    files.map(|file| (file.path.clone(), asset(file))).collect()
});

/// The file at this path. A browser may keep it but must ask before each use, so that an upgrade
/// reaches everyone.
pub(super) fn respond(path: &str, request: &HeaderMap) -> Response {
    let Some(asset) = ASSETS.get(path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let mentions = |name: HeaderName, word: &str| {
        let value = request.get(name).and_then(|value| value.to_str().ok());
        value.is_some_and(|value| value.contains(word))
    };
    let validity = [
        (header::ETAG, &*asset.etag),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "accept-encoding"),
    ];
    if mentions(header::IF_NONE_MATCH, asset.etag.trim_start_matches("W/")) {
        return (StatusCode::NOT_MODIFIED, validity).into_response();
    }

    let media_type = match &*asset.file.media_type {
        binary @ "application/wasm" => binary.to_owned(),
        text => format!("{text}; charset=utf-8"),
    };
    let media_type = [(header::CONTENT_TYPE, media_type)];
    if mentions(header::ACCEPT_ENCODING, "gzip") {
        let body = asset.gzipped.get_or_init(|| gzip(&asset.file.bytes));
        let encoding = [(header::CONTENT_ENCODING, "gzip")];
        (validity, media_type, encoding, &body[..]).into_response()
    } else {
        (validity, media_type, &asset.file.bytes[..]).into_response()
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("writing to memory cannot fail")
}
