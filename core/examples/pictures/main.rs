//! Draws the manual's pictures of the app.
//!
//! ```sh
//! cargo run -p pocketgrid-core --features plane --example pictures -- docs/images
//! ```

mod panel;
mod scenes;
mod session;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: pictures FOLDER")?);
    fs::create_dir_all(&folder)?;
    for (name, bytes) in scenes::all()? {
        let path = folder.join(name);
        fs::write(&path, bytes)?;
        println!("{}", path.display());
    }
    Ok(())
}
