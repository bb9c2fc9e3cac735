//! What a cell can show, and how that looks.

use std::borrow::Cow;

/// One thing that a picture shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink {
    /// Its own within a picture. Where several inks meet, the highest shows.
    pub layer: u8,
    /// In the legend.
    pub name: Cow<'static, str>,
    /// In the terminal, and on a mark. ASCII is one column wide in every locale.
    pub glyph: char,
    /// In the terminal.
    pub colour: Colour,
    /// In an image, as `0xRRGGBB`.
    pub rgb: u32,
}

/// What every terminal can show. Colours are bold, except on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "they are colours")]
pub enum Colour {
    Plain,
    Faint,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl Ink {
    /// The first layer of the routes, which lie on the ground.
    pub const ROUTE: u8 = 32;
    /// The first layer of the marks, which lie on the routes and carry a label.
    pub const MARK: u8 = 64;

    /// An ink with these looks.
    pub const fn new(layer: u8, name: &'static str, glyph: char, colour: Colour, rgb: u32) -> Self {
        Self { layer, name: Cow::Borrowed(name), glyph, colour, rgb }
    }
}
