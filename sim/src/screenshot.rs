//! The file that `--screenshot` writes.

use std::path::Path;

use anyhow::Context;
use embedded_graphics::geometry::Size;
use pocketgrid_io::files;

/// `rgb` is three bytes a pixel, row by row.
pub(crate) fn write(path: &Path, size: Size, rgb: &[u8]) -> anyhow::Result<()> {
    files::replace(path, |out| {
        let mut encoder = png::Encoder::new(out, size.width, size.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut png = encoder.write_header()?;
        png.write_image_data(rgb)?;
        Ok(png.finish()?)
    })
    .with_context(|| format!("cannot write {}", path.display()))
}
