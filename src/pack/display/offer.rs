//! Reads `window.offer`: where the panel of an offer goes, and how it looks.

use super::hud::Direction;
use crate::limits;
use crate::pack::looks::Colour;
use crate::source::{Diagnostic, Fields, Node};

/// The least `width` that leaves room for the buttons that turn pages.
const MIN_WIDTH: i64 = 220;
const MAX_TEXT_SIZE: i64 = 4;

/// The side of the board for an offer's panel. The panel covers the board only if there is no room beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OfferPlace {
    /// Below the board if there is room, or else at the top or the bottom, away from the entity that the view follows.
    #[default]
    Auto,
    Top,
    Bottom,
    Left,
    Right,
    Centre,
}

/// A ruleset's `window.offer`. A colour that is `None` is derived from the window's colours.
#[derive(Clone, Copy, Debug)]
pub struct OfferStyle {
    pub place: OfferPlace,
    pub direction: Direction,
    /// The width of the whole panel in pixels. With `None`, its texts decide.
    pub width: Option<i32>,
    /// The size of the text, from 1.
    pub size: i32,
    pub background: Option<Colour>,
    pub border: Option<Colour>,
    pub text: Option<Colour>,
    /// The colour of the selected option.
    pub selection: Option<Colour>,
    pub shows_numbers: bool,
}

impl OfferStyle {
    pub fn read(fields: &mut Fields) -> OfferStyle {
        OfferStyle {
            place: fields.or_default("place", OfferPlace::read),
            direction: fields.get("layout", Direction::read).unwrap_or(Direction::Column),
            width: fields.get("width", |node| Ok(node.integer(MIN_WIDTH..=limits::MAX_WINDOW_SIDE_PIXELS)? as i32)),
            size: fields.get("size", |node| node.integer(1..=MAX_TEXT_SIZE)).unwrap_or(1) as i32,
            background: fields.get("background", Colour::read),
            border: fields.get("border", Colour::read),
            text: fields.get("text", Colour::read),
            selection: fields.get("selection", Colour::read),
            shows_numbers: fields.get("numbers", Node::boolean).unwrap_or(true),
        }
    }
}

impl OfferPlace {
    fn read(node: &Node) -> Result<OfferPlace, Diagnostic> {
        let places = [
            ("auto", OfferPlace::Auto),
            ("top", OfferPlace::Top),
            ("bottom", OfferPlace::Bottom),
            ("left", OfferPlace::Left),
            ("right", OfferPlace::Right),
            ("centre", OfferPlace::Centre),
            ("center", OfferPlace::Centre),
        ];
        node.choice("place", &places)
    }
}
