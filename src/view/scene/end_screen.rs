//! Lays out and draws the panel that says how a game ended. `banner_painter.rs` chooses its form and its position.

use crate::game::Game;
use crate::pack::{Align, Colour, EventId};
use crate::source::{printable, printable_lines};
use crate::view::panels::{MARGIN, Panel, PanelLine};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{Face, TextShaper, TextStyle};

const MAX_TEXT_WIDTH: i32 = 480;
/// A bar has its buttons beside its text if that leaves the text this width.
const MIN_WIDTH_BESIDE_BUTTONS: i32 = 160;
const SEPARATOR: &str = " · ";

/// What the engine adds to a game's own heading and reason.
#[derive(Clone, Copy)]
pub struct EndScreenExtras<'a> {
    /// The lines under the reason, such as a new best result.
    pub remarks: &'a [PanelLine],
    /// Gives the width and height that the buttons need, if they may be at most this wide.
    pub buttons_size: &'a dyn Fn(i32) -> (i32, i32),
}

impl EndScreenExtras<'_> {
    /// No remarks and no buttons, as in a still picture.
    pub const NONE: EndScreenExtras<'static> = EndScreenExtras { remarks: &[], buttons_size: &|_| (0, 0) };
}

/// The forms of the end screen, from the largest to the smallest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndScreenForm {
    Large,
    Small,
    /// As low as possible, so that it fits over most HUDs.
    Bar,
}

pub struct EndScreen<'a> {
    heading: String,
    reason: String,
    text_colour: Colour,
    accent: Colour,
    extras: EndScreenExtras<'a>,
}

/// The end screen in one of its forms. `text` and `buttons` are relative to its top left corner.
pub struct EndScreenLayout {
    pub size: (i32, i32),
    lines: Vec<PanelLine>,
    text: Rect,
    buttons: Rect,
    border: Colour,
}

impl<'a> EndScreen<'a> {
    /// The end screen of a game, or `None` if the game is not over.
    pub fn of(game: &Game, extras: EndScreenExtras<'a>) -> Option<EndScreen<'a>> {
        let (ending, presentation) = (game.state().ending.as_ref()?, &game.rules().presentation);
        let text = presentation.window.text;
        Some(EndScreen {
            heading: printable_lines(&presentation.events[EventId::of_ending(ending.outcome)].banner, 200),
            reason: printable(&ending.reason, 400),
            text_colour: if text.contrast_on(Panel::BACKGROUND) >= Colour::MIN_INHERITED_CONTRAST {
                text
            } else {
                Colour::WHITE
            },
            accent: presentation.window.accent.readable_on(Panel::BACKGROUND),
            extras,
        })
    }

    /// The heading and the reason, for when there is room for only one line.
    pub fn summary(&self) -> String {
        join([&self.heading, &self.reason])
    }

    /// Lays the end screen out for `bounds`. Only a bar is sure to fit, because only its text is shortened.
    pub fn layout(&self, form: EndScreenForm, shaper: &TextShaper, bounds: Rect) -> EndScreenLayout {
        let (across, down, gap) = match form {
            EndScreenForm::Large => (20, 18, 14),
            EndScreenForm::Small => (14, 10, 8),
            EndScreenForm::Bar => (12, 6, 4),
        };
        let room = bounds.inset(MARGIN + across, MARGIN + down);
        let (buttons_width, buttons_height) = (self.extras.buttons_size)(room.width);
        let width_beside = room.width - buttons_width - across;
        let is_row = form == EndScreenForm::Bar && buttons_width > 0 && width_beside >= MIN_WIDTH_BESIDE_BUTTONS;
        let lines = self.lines(form, if is_row { Align::Left } else { Align::Centre });
        let max_width = if is_row { width_beside } else { room.width };
        let (text_width, text_height) = PanelLine::measure(&lines, shaper, max_width.min(MAX_TEXT_WIDTH));
        let (text, buttons) = if is_row {
            let text_height = text_height.min(room.height);
            let top = |height: i32| down + (text_height.max(buttons_height) - height) / 2;
            let text = Rect::new(across, top(text_height), text_width, text_height);
            (text, Rect::new(text.right() + across, top(buttons_height), buttons_width, buttons_height))
        } else {
            let gap = if buttons_height > 0 { gap } else { 0 };
            let max_height = if form == EndScreenForm::Bar { room.height - gap - buttons_height } else { i32::MAX };
            let text = Rect::new(across, down, text_width.max(buttons_width), text_height.min(max_height));
            (text, Rect { y: text.bottom() + gap, height: buttons_height, ..text })
        };
        let size = (buttons.right() + across, text.bottom().max(buttons.bottom()) + down);
        EndScreenLayout { size, lines, text, buttons, border: self.accent }
    }

    fn lines(&self, form: EndScreenForm, align: Align) -> Vec<PanelLine> {
        let (heading, body) = match form {
            EndScreenForm::Large => (TextStyle::TITLE, TextStyle::BODY),
            EndScreenForm::Small => (TextStyle::HEADING, TextStyle::SMALL),
            EndScreenForm::Bar => (TextStyle::BODY.bold(), TextStyle::SMALL),
        };
        let own = |text: &str, style: TextStyle, colour: Colour| {
            PanelLine::new(text, style.in_face(Face::Game).coloured(colour).aligned(align))
        };
        let mut lines = vec![own(&self.heading, heading, self.accent)];
        if form == EndScreenForm::Bar {
            let remarks = self.extras.remarks.iter().map(|remark| &remark.text);
            lines.push(own(&join([&self.reason].into_iter().chain(remarks)), body, self.text_colour));
        } else {
            lines.push(own(&self.reason, body, self.text_colour));
            for PanelLine { text, style } in self.extras.remarks {
                lines.push(PanelLine::new(text, body.coloured(style.colour.readable_on(Panel::BACKGROUND)).centred()));
            }
        }
        lines.retain(|line| !line.text.is_empty());
        lines
    }
}

impl EndScreenLayout {
    /// Draws the end screen in `area`, and returns the room that it has left for the buttons.
    pub fn draw(&self, list: &mut DrawList, area: Rect) -> Rect {
        Panel::draw_frame(list, area, self.border);
        PanelLine::draw_in(&self.lines, list, self.text.moved((area.x, area.y)));
        self.buttons.moved((area.x, area.y))
    }
}

fn join<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts.into_iter().map(String::as_str).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(SEPARATOR)
}
