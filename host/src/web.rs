//! The files of `host/pages/web`, built into the program, and the pages that are put together from them.
//!
//! The server and `pocketgrid site` give out the same pages. Every address in them is relative, so
//! they work under any path.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "pages/web"]
#[exclude = "*.json"]
struct Source;

/// Only the site's own scripts, styles, pictures and sockets; nothing inline; no text as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    require-trusted-types-for 'script'";

/// The Content-Security-Policy of a page, by its folder. The 2048 page slides its tiles within the
/// key press, and the handheld saves as it closes, so those run their modules outside a worker.
pub(crate) fn policy(folder: &str) -> String {
    match folder {
        "room" | "handheld" => POLICY.replace("script-src", "script-src 'wasm-unsafe-eval'"),
        _ => POLICY.to_owned(),
    }
}

/// The one module that only the 2048 page loads.
const ROOM_MODULE: &str = "assets/core/room.wasm";

/// A service worker looks after only its own folder, so it stands beside the pages.
pub(crate) const SERVICE_WORKER: &str = "service-worker.js";

/// Who gives the pages out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edition {
    /// `pocketgrid serve`, which also has 2048 rooms.
    Server,
    /// Any static host, from the files of `pocketgrid site`.
    Site,
}

/// A file as a browser gets it.
pub(crate) struct File {
    /// Relative to the pages' folder.
    pub path: String,
    pub media_type: String,
    pub bytes: Cow<'static, [u8]>,
}

/// The layout, around the `page.html` of the folder that has the page's script and style.
struct Page {
    title: &'static str,
    folder: &'static str,
}

/// The pages that need no server.
const GAMES: [Page; 3] = [
    Page::new("Life", "field"),
    Page::new("Trilife", "field"),
    Page::new("Handheld", "handheld"),
];

impl Edition {
    /// The first page: a 2048 room, or the list of games.
    fn front_page(self) -> Page {
        match self {
            Self::Server => Page::new("2048", "room"),
            Self::Site => Page::new("Games", "index"),
        }
    }

    /// Every page, and all that the pages load. The first page is `index.html`.
    pub(crate) fn files(self) -> Vec<File> {
        let mut files: Vec<File> = GAMES
            .iter()
            .map(|page| page.compose(self, page.path(self)))
            .chain(assets("shell/"))
            .chain(assets("core/"))
            .chain(assets("field/"))
            .chain(assets("handheld/"))
            .collect();
        let front = self.front_page();
        let mut front_files: Vec<File> = assets(front.folder).collect();
        front_files.push(front.compose(self, "index.html".into()));
        let room_module: Vec<File> = files.extract_if(.., |it| it.path == ROOM_MODULE).collect();
        match self {
            // A room is of no use without its server, so it is not kept for use offline.
            Self::Server => front_files.extend(room_module),
            Self::Site => files.append(&mut front_files),
        }
        files.push(service_worker(&files));
        files.append(&mut front_files);
        files
    }

    fn navigation(self) -> String {
        let front = match self {
            Self::Server => r#"<a id="to-2048" href="./" data-page="2048">2048</a>"#,
            Self::Site => r#"<a href="index.html" data-page="games">Games</a>"#,
        };
        let games = GAMES.iter().map(|page| {
            let (path, name, title) = (page.path(self), page.name(), page.title);
            format!(r#"<a href="{path}" data-page="{name}">{title}</a>"#)
        });
        front.to_owned() + &games.collect::<String>()
    }
}

impl Page {
    const fn new(title: &'static str, folder: &'static str) -> Self {
        Self { title, folder }
    }

    fn name(&self) -> String {
        self.title.to_lowercase()
    }

    fn path(&self, edition: Edition) -> String {
        match edition {
            Edition::Server => self.name(),
            Edition::Site => self.name() + ".html",
        }
    }

    fn compose(&self, edition: Edition, path: String) -> File {
        // The server sends the policy as a header, which a static host cannot be asked to do.
        let policy = match edition {
            Edition::Server => String::new(),
            Edition::Site => {
                let policy = policy(self.folder);
                format!(r#"<meta http-equiv="Content-Security-Policy" content="{policy}" />"#)
            }
        };
        let html = text("shell/layout.html")
            .replace("{{policy}}", &policy)
            .replace("{{title}}", self.title)
            .replace("{{page}}", &self.name())
            .replace("{{folder}}", self.folder)
            .replace("{{navigation}}", &edition.navigation())
            .replace("{{main}}", &text(&format!("{}/page.html", self.folder)));
        File {
            path,
            media_type: "text/html".into(),
            bytes: html.into_bytes().into(),
        }
    }
}

fn text(path: &str) -> String {
    let file = Source::get(path).expect("the pages' parts are built in");
    String::from_utf8_lossy(&file.data).into_owned()
}

/// A folder's scripts, styles, pictures and WebAssembly modules.
fn assets(folder: &str) -> impl Iterator<Item = File> {
    Source::iter()
        .filter(move |path| path.starts_with(folder) && !path.ends_with(".html"))
        .filter_map(|path| {
            let file = Source::get(&path)?;
            Some(File {
                path: format!("assets/{path}"),
                media_type: file.metadata.mimetype().into(),
                bytes: file.data,
            })
        })
}

/// The script that keeps `files` for use offline. It changes whenever one of them does, which is
/// how a browser learns of a new release.
fn service_worker(files: &[File]) -> File {
    let paths: Vec<&str> = files.iter().map(|file| &*file.path).collect();
    let contents: Vec<&[u8]> = files.iter().map(|file| &*file.bytes).collect();
    let script = text("offline/service-worker.js")
        .replace("{{version}}", &fingerprint(contents))
        .replace("{{paths}}", &paths.join(" "));
    File {
        path: SERVICE_WORKER.into(),
        media_type: "text/javascript".into(),
        bytes: script.into_bytes().into(),
    }
}

/// Sixteen hex digits that tell one version of some content from another.
pub(crate) fn fingerprint(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
