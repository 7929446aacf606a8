//! Finds the HUD items that a frame cuts off, shrinks or shortens, and words the warnings of `check` about them.

use super::hud_layout::{HudLayout, PlacedWidget};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::view::hud::widgets::{OfferedWidth, TextSizes, WidgetContent};
use crate::view::raster::{Rect, anchor};
use crate::view::text::TextShaper;

/// An item that a frame has too little room for.
pub struct HudOverflow {
    /// Where the ruleset declares the item.
    pub span: Span,
    problem: Problem,
    is_on_pack_screen: bool,
}

enum Problem {
    /// The frame has too much text, and the item has lost some of its own.
    Shortened,
    OffCanvas(Overhang),
    /// The item reaches out of the room on its side of the board.
    OffSide(Overhang),
    /// The item's side has shrunk by this factor.
    Shrunk(f64),
}

/// The edge that an item crosses furthest, such as "right", and how many of its pixels lie beyond it.
struct Overhang {
    edge: &'static str,
    pixels: i32,
}

impl HudOverflow {
    /// Whether a larger screen might have room for the item.
    pub fn depends_on_screen(&self) -> bool {
        matches!(self.problem, Problem::OffSide(_) | Problem::Shrunk(_))
    }

    /// `screen` describes the screen on which the overflow was found, as in "a phone of 390 by 664".
    pub fn warning(&self, screen: &str) -> Diagnostic {
        let in_words = |pixels: &i32| if *pixels == 1 { "1 pixel".to_owned() } else { format!("{pixels} pixels") };
        let make_room = if self.is_on_pack_screen {
            "make the screen's items smaller, or split it into two screens"
        } else {
            "make the items on its side smaller, or show some of them only `when` needed"
        };
        let (message, advice) = match &self.problem {
            Problem::Shortened => {
                let (own, all) = (limits::MAX_DRAWN_CHARACTERS, limits::MAX_FRAME_CHARACTERS);
                let advice = format!("an item shows at most {own} characters, and all of them together about {all}");
                ("is shortened, because the HUD has too much text".to_owned(), advice)
            }
            Problem::OffCanvas(Overhang { edge, pixels }) => (
                format!(
                    "runs {} past the {edge} edge of the game's canvas, whose size `window` sets",
                    in_words(pixels)
                ),
                "move it or make it smaller; a text wraps if it has a `width`".to_owned(),
            ),
            Problem::OffSide(Overhang { edge, pixels }) => {
                (format!("is cut off on {screen}, by {} at the {edge}", in_words(pixels)), make_room.to_owned())
            }
            Problem::Shrunk(scale) => {
                (format!("shrinks to {:.0}% of its size on {screen}", 100.0 * scale), make_room.to_owned())
            }
        };
        let item = if self.is_on_pack_screen { "item of a screen" } else { "HUD item" };
        self.span.warning(format!("this {item} {message}")).note(advice)
    }
}

/// The overflows of the items whose declarations `is_wanted` accepts: the first item that is shortened, each item on
/// the canvas that is cut off, and one item for each side of the board. The others would only repeat the cause.
pub fn hud_overflows(layout: &HudLayout, shaper: &TextShaper, is_wanted: impl Fn(&Span) -> bool) -> Vec<HudOverflow> {
    let wanted: Vec<&PlacedWidget> = layout.placed.iter().filter(|placed| is_wanted(&placed.widget.span)).collect();
    let shortened = wanted.iter().find(|placed| placed.widget.is_shortened).map(|placed| (placed, Problem::Shortened));
    let cut_off = wanted.iter().filter_map(|placed| {
        let problem = if placed.widget.is_on_canvas() { Problem::OffCanvas } else { Problem::OffSide };
        Some((placed, problem(overhang(placed, shaper)?)))
    });
    let shrunk =
        wanted.iter().filter(|placed| placed.scale < 1.0).map(|placed| (placed, Problem::Shrunk(placed.scale)));
    let (mut overflows, mut full_sides) = (Vec::new(), Vec::new());
    for (placed, problem) in shortened.into_iter().chain(cut_off).chain(shrunk) {
        let is_on_pack_screen = matches!(placed.widget.sizes, TextSizes::Screen { .. });
        let (overflow, side) = (
            HudOverflow { span: placed.widget.span.clone(), problem, is_on_pack_screen },
            (placed.clip, placed.projection),
        );
        if !overflow.depends_on_screen() {
            overflows.push(overflow);
        } else if !full_sides.contains(&side) {
            overflows.push(overflow);
            full_sides.push(side);
        }
    }
    overflows
}

/// Returns `None` if all of the widget's content is visible.
fn overhang(placed: &PlacedWidget, shaper: &TextShaper) -> Option<Overhang> {
    let (ink, clip) = (inked_area(placed, shaper)?, placed.clip);
    let edges = [
        (clip.x - ink.x, "left"),
        (clip.y - ink.y, "top"),
        (ink.right() - clip.right(), "right"),
        (ink.bottom() - clip.bottom(), "bottom"),
    ];
    let (pixels, edge) = edges.into_iter().max()?;
    if pixels > 0 { Some(Overhang { edge, pixels }) } else { None }
}

/// The area that a widget's content covers, without the space around its letters. It is `None` if there is no content.
fn inked_area(placed: &PlacedWidget, shaper: &TextShaper) -> Option<Rect> {
    let (widget, inside) = (&placed.widget, placed.inside());
    let style = widget.text_style;
    let aligned = |(width, height): (i32, i32)| {
        let x = style.align.start(anchor(inside, style.align), width);
        Rect::new(x, inside.y + (inside.height - height).max(0) / 2, width, height)
    };
    let without_spacing = |area: Rect| {
        let (right, below) = (style.size / 10, style.line_height() - style.size);
        Rect::new(area.x, area.y, area.width - right, area.height - below)
    };
    let area = match &widget.content {
        WidgetContent::Panel(..) => return None,
        WidgetContent::Text(text) if text.as_str().trim().is_empty() => return None,
        WidgetContent::Text(_) => without_spacing(aligned(widget.measure(shaper, OfferedWidth::Pixels(inside.width)))),
        WidgetContent::Log { .. } => without_spacing(inside),
        WidgetContent::Image(_) | WidgetContent::Icons { .. } => {
            aligned(widget.measure(shaper, OfferedWidth::Unlimited))
        }
        _ => placed.area,
    };
    if area.is_empty() { None } else { Some(area) }
}
