//! A scene as PNG, SVG or GIF: a [`layout::Layout`] turns one tick into shapes, and each format writes those.

mod animation;
mod font;
mod layout;
mod panel;
mod raster;
mod shapes;
mod svg;

use self::layout::Layout;
use self::raster::Raster;
use super::playhead::Playhead;
use super::scene::Scene;
use super::theme::ThemeName;

// How a picture looks.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct Style {
    /// The side of a cell [default: to fit about 1000 pixels]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=256))]
    pub cell: Option<u32>,
    /// The colours of a picture or of the terminal [default: light, and dark in the terminal]
    #[arg(long, value_enum)]
    pub theme: Option<ThemeName>,
}

/// The scene at `tick` or at its end, as PNG.
pub fn png(scene: &Scene, tick: Option<u64>, style: &Style) -> anyhow::Result<Vec<u8>> {
    let figure = still(scene, tick, style)?;
    let mut raster = Raster::new(figure.width, figure.height);
    raster.paint(&figure);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, figure.width, figure.height);
    encoder.set_color(png::ColorType::Rgb);
    // Most rows repeat the one above.
    encoder.set_deflate_compression(png::DeflateCompression::Level(if raster.pixels.len() < 1 << 21 {
        6
    } else {
        1
    }));
    encoder.set_filter(png::Filter::Up);
    encoder.write_header()?.write_image_data(raster.pixels.as_flattened())?;
    Ok(bytes)
}

/// The scene at `tick` or at its end, as SVG.
pub fn svg(scene: &Scene, tick: Option<u64>, style: &Style) -> anyhow::Result<Vec<u8>> {
    Ok(svg::write(&still(scene, tick, style)?, &scene.verdict)?.into_bytes())
}

/// The whole scene, as a GIF that loops.
pub fn gif(scene: &Scene, style: &Style) -> anyhow::Result<Vec<u8>> {
    animation::write(scene, &Layout::new(scene, style, scene.clock.end, animation::MAX_PIXELS)?)
}

fn still(scene: &Scene, tick: Option<u64>, style: &Style) -> anyhow::Result<shapes::Figure> {
    const MAX_PIXELS: u64 = 64_000_000;
    let tick = tick.unwrap_or(u64::MAX).min(scene.clock.end);
    let layout = Layout::new(scene, style, tick, MAX_PIXELS)?;
    Ok(layout.figure(&mut Playhead::all(scene, layout.theme), tick))
}
