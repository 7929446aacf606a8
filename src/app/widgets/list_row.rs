//! One row of a list: what it says, where its parts lie, and how it is drawn.

use std::sync::Arc;

use super::button::{ButtonState, TextButton};
use super::picture::draw_picture;
use super::style::{ACCENT, BACKGROUND, CORNER_RADIUS, RAISED, SELECTED};
use crate::pack::{Align, Colour, Image};
use crate::view::{DrawList, PanelLine, Rect, TextShaper, TextStyle};

/// The room at the left of a row for the mark of the selection.
const MARK_WIDTH: i32 = 26;
const GAP: i32 = 10;
const BUTTON_GAP: i32 = 4;
const MIN_TEXT_PADDING: i32 = 7;
/// If the picture and buttons leave less than this, a row's explanation goes under them.
const MIN_ABOUT_WIDTH: i32 = 160;
const MIN_WIDTH_FOR_NOTE_APART: i32 = 300;
const SWITCH_SIZE: (i32, i32) = (40, 22);
const ARROW_STYLE: TextStyle = TextStyle::HEADING.sized(24);
const ABOUT_STYLE: TextStyle = TextStyle::SMALL.coloured(Colour::hex(0xaab4ce));

#[derive(Clone, Default)]
pub struct ListRow {
    pub name: String,
    /// The text at the right of the row, such as a setting's value.
    pub note: String,
    /// The row's explanation. It appears under the name, or beside the list while the row is selected.
    pub about: String,
    /// Errors and warnings, which appear after `about`.
    pub problems: Vec<PanelLine>,
    /// A small square picture to the left of the name.
    pub picture: Option<Arc<Image>>,
    /// The shaper with the fonts of the pack that the row's texts come from.
    pub shaper: Option<TextShaper>,
    pub has_error: bool,
    /// Whether to leave a gap above the row, to start a new group.
    pub starts_group: bool,
    pub buttons: RowButtons,
    pub indicator: RowIndicator,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RowButtons {
    #[default]
    None,
    /// `‹` and `›`, each with whether it is enabled. They are side by side, so that they stay under the mouse when the
    /// note's length changes.
    Arrows(bool, bool),
    Labelled(&'static str),
    /// Two labelled buttons. The first does what a click on the row does.
    Pair(&'static str, &'static str),
}

/// A sign at the right end of a row, which says what a click on the row does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum RowIndicator {
    #[default]
    None,
    OpensPage,
    Switch(bool),
}

/// The part of a row that was clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowPart {
    Body,
    /// -1 for `‹`, or 1 for `›`.
    Arrow(i64),
    Button,
}

/// The sizes that all rows of a list share.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RowStyle {
    /// The height of a row that has only one line.
    pub height: i32,
    pub button_height: i32,
    pub text_size: i32,
    /// Whether each row grows to show its whole name, its explanation and its problems.
    pub is_expanded: bool,
}

/// Where the parts of a row lie.
pub struct RowLayout {
    pub area: Rect,
    /// The strip along the top that the mark, the picture, the buttons and the indicator are centred in.
    head: Rect,
    parts: HeadParts,
    text: TextParts,
    problems: Rect,
}

struct HeadParts {
    picture: Rect,
    /// The column that is left for the texts.
    text: Rect,
    buttons: Vec<(TextButton, RowPart)>,
    indicator: Rect,
}

struct TextParts {
    name: Rect,
    note: Rect,
    note_align: Align,
    about: Rect,
    height: i32,
}

impl TextParts {
    /// Moves the texts from the top of a strip of this height to its middle.
    fn centre_in(&mut self, height: i32) {
        for area in [&mut self.name, &mut self.note, &mut self.about] {
            area.y += (height - self.height) / 2;
        }
    }
}

impl ListRow {
    pub fn new(name: &str, note: &str) -> ListRow {
        ListRow { name: name.to_owned(), note: note.to_owned(), ..ListRow::default() }
    }

    pub fn with_about(self, about: &str) -> ListRow {
        ListRow { about: about.to_owned(), ..self }
    }

    pub fn with_buttons(self, buttons: RowButtons) -> ListRow {
        ListRow { buttons, ..self }
    }

    pub fn with_indicator(self, indicator: RowIndicator) -> ListRow {
        ListRow { indicator, ..self }
    }

    /// The width that `problems` are wrapped to in a row of this width.
    pub fn problems_width(row_width: i32) -> i32 {
        row_width - MARK_WIDTH - GAP
    }

    fn shaper(&self) -> TextShaper {
        self.shaper.clone().unwrap_or_else(TextShaper::bundled)
    }

    /// Lays the row out across the top of `room`. The row is as tall as it needs to be.
    pub fn lay_out(&self, room: Rect, style: RowStyle) -> RowLayout {
        let shaper = self.shaper();
        let about = if style.is_expanded { self.about.as_str() } else { "" };
        let mut head = Rect { height: style.height + if about.is_empty() { 0 } else { GAP }, ..room };
        let picture_side = head.height - 8;
        let column = self.divide_head(head, picture_side, style).text;
        let is_about_below = column.width < MIN_ABOUT_WIDTH;
        let mut text = self.lay_out_text(column, if is_about_below { "" } else { about }, style);
        let height = head.height.max(text.height + 2 * MIN_TEXT_PADDING);
        text.centre_in(height);
        // The text changes with the value, and must not move the arrows from under the mouse.
        if !matches!(self.buttons, RowButtons::Arrows(..)) {
            head.height = height;
        }
        let parts = self.divide_head(head, picture_side, style);

        let mut area = Rect { height, ..room };
        let mut add_below = |height_for: &dyn Fn(i32) -> i32| {
            let width = ListRow::problems_width(room.width);
            let added = Rect::new(room.x + MARK_WIDTH, area.bottom(), width, height_for(width));
            area.height += added.height + GAP;
            added
        };
        if is_about_below && !about.is_empty() {
            text.about = add_below(&|width| shaper.wrap(about, ABOUT_STYLE, Some(width)).height);
        }
        let mut problems = Rect::default();
        if style.is_expanded && !self.problems.is_empty() {
            problems = add_below(&|width| PanelLine::measure(&self.problems, &shaper, width).1);
        }
        RowLayout { area, head, parts, text, problems }
    }

    fn divide_head(&self, mut head: Rect, picture_side: i32, style: RowStyle) -> HeadParts {
        head.cut_left(MARK_WIDTH);
        let mut picture = Rect::default();
        if self.picture.is_some() {
            picture = Rect::around(head.cut_left(picture_side).centre(), picture_side, picture_side);
            head.cut_left(GAP);
        }
        let indicator = head.cut_right(match self.indicator {
            RowIndicator::None => 0,
            RowIndicator::OpensPage => MARK_WIDTH,
            RowIndicator::Switch(_) => SWITCH_SIZE.0 + GAP,
        });
        let buttons = self.cut_buttons(&mut head, style.button_height);
        head.cut_right(GAP);
        HeadParts { picture, text: head, buttons, indicator }
    }

    /// Lays the name, the note and `about` out from the top of `column`.
    fn lay_out_text(&self, mut column: Rect, about: &str, style: RowStyle) -> TextParts {
        let (shaper, text_style) = (self.shaper(), TextStyle::BODY.sized(style.text_size));
        let width_of = |text: &str| if text.is_empty() { 0 } else { shaper.width(text, text_style) + 1 };
        let (name_width, mut note_width) = (width_of(&self.name), width_of(&self.note));
        // A wide row has room for the note beside both other texts, level with the buttons.
        let is_switch = matches!(self.indicator, RowIndicator::Switch(_));
        let min_width = if is_switch { MIN_ABOUT_WIDTH + GAP + note_width } else { MIN_WIDTH_FOR_NOTE_APART };
        let is_note_apart = column.width >= min_width && note_width <= column.width / 3;
        let apart = column.cut_right(if is_note_apart { note_width + GAP } else { 0 });
        if is_note_apart {
            note_width = 0;
        }
        let is_stacked = style.is_expanded && name_width + GAP + note_width > column.width;
        let mut bottom = column.y;
        let mut add = |text: &str, style: TextStyle, wraps: bool| {
            let height = if wraps { shaper.wrap(text, style, Some(column.width)).height } else { style.line_height() };
            let area = Rect { y: bottom, height: if text.is_empty() && wraps { 0 } else { height }, ..column };
            bottom = area.bottom();
            area
        };
        let mut name = add(&self.name, text_style, is_stacked);
        let (mut note, mut note_align) = (Rect::default(), Align::Right);
        if is_stacked && note_width > 0 {
            (note, note_align) = (add(&self.note, text_style, true), Align::Left);
        } else if note_width > 0 {
            // A long note leaves the name at least half of the line.
            note = name.cut_right(note_width.min(column.width - GAP - name_width.min(column.width / 2)));
            name.cut_right(GAP);
        }
        let about = add(about, ABOUT_STYLE, true);
        let height = about.bottom() - column.y;
        if is_note_apart {
            note = Rect { height, ..apart }.inset(0, (height - text_style.line_height() + 1) / 2);
            note.height = text_style.line_height();
        }
        TextParts { name, note, note_align, about, height }
    }

    /// Cuts the row's buttons off the right of `strip`, and returns them from left to right.
    fn cut_buttons(&self, strip: &mut Rect, height: i32) -> Vec<(TextButton, RowPart)> {
        let mut cut = |label: &str, style: TextStyle, width: i32, is_enabled: bool| {
            strip.cut_right(BUTTON_GAP);
            let area = Rect::around(strip.cut_right(width).centre(), width, height);
            let state = if is_enabled { ButtonState::Normal } else { ButtonState::Disabled };
            TextButton { style: style.centred(), state, ..TextButton::new(area, label) }
        };
        let width_of = |label: &str| TextShaper::bundled().width(label, TextStyle::SMALL) + 2 * GAP;
        match self.buttons {
            RowButtons::None => Vec::new(),
            RowButtons::Arrows(can_go_back, can_go_on) => {
                let next = cut("›", ARROW_STYLE, height.max(34), can_go_on);
                let previous = cut("‹", ARROW_STYLE, height.max(34), can_go_back);
                vec![(previous, RowPart::Arrow(-1)), (next, RowPart::Arrow(1))]
            }
            RowButtons::Labelled(label) => vec![(cut(label, TextStyle::SMALL, width_of(label), true), RowPart::Button)],
            RowButtons::Pair(first, second) => {
                let [second, first] = [second, first].map(|label| cut(label, TextStyle::SMALL, width_of(label), true));
                vec![(first, RowPart::Body), (second, RowPart::Button)]
            }
        }
    }

    /// Draws the row across the top of `room`. A selected row has an arrow, so that colour is not its only mark.
    pub fn draw(&self, list: &mut DrawList, room: Rect, style: RowStyle, is_selected: bool, mouse: Option<(i32, i32)>) {
        let layout = self.lay_out(room, style);
        let text_style = TextStyle::BODY.sized(style.text_size);
        list.fill_rounded(layout.area, CORNER_RADIUS, if is_selected { SELECTED } else { RAISED });
        list.mark_target(layout.area);
        if is_selected {
            list.outline_rounded(layout.area, CORNER_RADIUS, 2, ACCENT);
            let mark = Rect::new(room.x + 2, layout.head.y - 1, MARK_WIDTH - 2, layout.head.height);
            list.label(mark, TextStyle::BODY.bold().centred().coloured(ACCENT), ">");
        }
        if let Some(picture) = &self.picture {
            draw_picture(list, picture, layout.parts.picture, 2);
        }
        list.with_shaper(&self.shaper(), |list| {
            let note_style = text_style.aligned(layout.text.note_align);
            let note_style = note_style.coloured(if self.has_error { Colour::ERROR } else { ACCENT });
            for (area, style, text) in
                [(layout.text.name, text_style, &self.name), (layout.text.note, note_style, &self.note)]
            {
                if area.height > style.line_height() {
                    list.paragraph(area, style, text);
                } else if !area.is_empty() {
                    list.label(area, style, text);
                }
            }
            if style.is_expanded {
                list.paragraph(layout.text.about, ABOUT_STYLE, &self.about);
                PanelLine::draw_in(&self.problems, list, layout.problems);
            }
        });
        for (button, _) in &layout.parts.buttons {
            button.draw(list, mouse);
        }
        match self.indicator {
            RowIndicator::None => {}
            RowIndicator::OpensPage => {
                _ = list.label(layout.parts.indicator, TextStyle::HEADING.coloured(Colour::MUTED), "›")
            }
            RowIndicator::Switch(is_on) => draw_switch(list, layout.parts.indicator, is_on),
        }
    }
}

impl RowLayout {
    /// The part of the row at `point`. The gaps around a button belong to it, so that a near miss does no harm.
    pub fn part_at(&self, point: (i32, i32)) -> RowPart {
        let is_hit = |area: Rect| Rect { y: self.head.y, height: self.head.height, ..area.grown(2) }.contains(point);
        self.parts.buttons.iter().find(|(button, _)| is_hit(button.area)).map_or(RowPart::Body, |&(_, part)| part)
    }
}

fn draw_switch(list: &mut DrawList, room: Rect, is_on: bool) {
    let (width, height) = SWITCH_SIZE;
    let mut track = Rect::new(room.x, room.centre().1 - height / 2, width, height);
    list.fill_rounded(track, height / 2, if is_on { ACCENT } else { Colour::MUTED.faded(0.35) });
    let knob = if is_on { track.cut_right(height) } else { track.cut_left(height) };
    list.fill_rounded(knob.grown(-3), height / 2, if is_on { BACKGROUND } else { Colour::MUTED });
}
