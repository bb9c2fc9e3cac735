//! What a cell can show, and how that looks.

use anstyle::{AnsiColor, Style};

/// Where several meet, the later one shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ink {
    Land,
    Water,
    Road,
    Wall,
    Field,
    Rock,
    EarlierTrips,
    Waiting,
    Approach,
    Ride,
    Path,
    Cows,
    /// From here on they are marks, which carry a label.
    Numbered,
    Destination,
    Passenger,
    Taxi,
    Treasure,
    Barn,
    Lake,
    Failure,
}

pub(crate) struct Look {
    /// In the legend.
    pub(crate) name: &'static str,
    /// In the terminal, and on a mark. ASCII is one column wide in every locale.
    pub(crate) glyph: char,
    pub(crate) style: Style,
    pub(crate) rgb: [u8; 3],
}

impl Ink {
    pub(crate) const COUNT: usize = Self::Failure as usize + 1;

    pub(crate) fn is_mark(self) -> bool {
        self >= Self::Numbered
    }

    pub(crate) fn look(self) -> Look {
        use AnsiColor::*;
        let (plain, faint) = (Style::new(), Style::new().dimmed());
        let bold = |colour: AnsiColor| colour.on_default().bold();
        let (name, glyph, style, rgb) = match self {
            Self::Land => ("land", '.', plain, 0xEFE3BF),
            Self::Water => ("water", '~', Blue.on_default(), 0x6FA8D6),
            Self::Road => ("road", '.', faint, 0xEEEEE8),
            Self::Wall => ("wall", '#', plain, 0x5B6470),
            Self::Field => ("field", '.', faint, 0xDDEBC4),
            Self::Rock => ("rock", 'R', plain.bold(), 0x5B6470),
            Self::EarlierTrips => ("earlier trips", ':', Cyan.on_default(), 0x8FBCE0),
            Self::Waiting => ("waiting", 'p', Magenta.on_default(), 0x8A6BB1),
            Self::Approach => ("approach", '+', bold(Yellow), 0xE69F00),
            Self::Ride => ("ride", '*', bold(Green), 0x0072B2),
            Self::Path => ("path", '*', bold(Red), 0xC8321E),
            Self::Cows => ("cows", 'C', bold(Yellow), 0x8C5A2B),
            Self::Numbered => ("waiting", 'n', Magenta.on_default(), 0x8A6BB1),
            Self::Destination => ("destination", 'D', bold(Green), 0x007A5A),
            Self::Passenger => ("passenger", 'P', bold(Magenta), 0x0072B2),
            Self::Taxi => ("taxi", 'T', bold(Yellow), 0xB36B00),
            Self::Treasure => ("treasure", 'X', bold(Yellow), 0x7A1F12),
            Self::Barn => ("barn", 'B', bold(Red), 0xC8321E),
            Self::Lake => ("lake", 'L', bold(Blue), 0x0072B2),
            Self::Failure => ("failure", 'X', bold(Red), 0xC8321E),
        };
        let [_, red, green, blue] = u32::to_be_bytes(rgb);
        Look { name, glyph, style, rgb: [red, green, blue] }
    }
}
