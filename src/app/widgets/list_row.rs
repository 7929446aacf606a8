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
const SWITCH_SIZE: (i32, i32) = (40, 22);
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
    /// The strip along the top that the mark, picture and buttons are centred in. They stay still if the text grows.
    head: Rect,
    picture: Rect,
    name: Rect,
    note: Rect,
    note_align: Align,
    about: Rect,
    problems: Rect,
    indicator: Rect,
    buttons: Vec<(TextButton, RowPart)>,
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
        let shows_about = style.is_expanded && !self.about.is_empty();
        let head = Rect { height: style.height + if shows_about { GAP } else { 0 }, ..room };
        let mut rest = head;
        rest.cut_left(MARK_WIDTH);
        let mut picture = Rect::default();
        if self.picture.is_some() {
            let side = head.height - 8;
            picture = Rect { width: side, ..rest.cut_left(side + GAP).inset(0, 4) };
        }
        let indicator = rest.cut_right(match self.indicator {
            RowIndicator::None => 0,
            RowIndicator::OpensPage => MARK_WIDTH,
            RowIndicator::Switch(_) => SWITCH_SIZE.0 + GAP,
        });
        let buttons = self.cut_buttons(&mut rest, style.button_height);
        rest.cut_right(GAP);

        let text_style = TextStyle::BODY.sized(style.text_size);
        let width_of = |text: &str| if text.is_empty() { 0 } else { shaper.width(text, text_style) + 1 };
        let height_of = |text: &str, style: TextStyle| shaper.wrap(text, style, Some(rest.width)).height;
        let (name_width, note_width) = (width_of(&self.name), width_of(&self.note));
        let is_stacked = style.is_expanded && name_width + GAP + note_width > rest.width;
        let name_height = if is_stacked { height_of(&self.name, text_style) } else { text_style.line_height() };
        let note_height = if is_stacked && note_width > 0 { height_of(&self.note, text_style) } else { 0 };
        let about_height = if shows_about { height_of(&self.about, ABOUT_STYLE) } else { 0 };
        let text_height = name_height + note_height + about_height;
        let padding = ((head.height - text_height) / 2).max(6);
        let mut text = Rect { y: head.y + padding, height: text_height, ..rest };
        let mut name = text.cut_top(name_height);
        let (note, note_align) = if is_stacked {
            (text.cut_top(note_height), Align::Left)
        } else {
            // A long note leaves the name at least half of the line.
            let note = name.cut_right(note_width.min(rest.width - GAP - name_width.min(rest.width / 2)));
            name.cut_right(if note_width > 0 { GAP } else { 0 });
            (note, Align::Right)
        };

        let mut area = Rect { height: head.height.max(text_height + 2 * padding), ..room };
        let mut problems = Rect::new(room.x + MARK_WIDTH, area.bottom(), ListRow::problems_width(room.width), 0);
        if style.is_expanded && !self.problems.is_empty() {
            problems.height = PanelLine::measure(&self.problems, &shaper, problems.width).1;
            area.height += problems.height + GAP;
        }
        RowLayout { area, head, picture, name, note, note_align, about: text, problems, indicator, buttons }
    }

    /// Cuts the row's buttons off the right of `strip`, and returns them from left to right.
    fn cut_buttons(&self, strip: &mut Rect, height: i32) -> Vec<(TextButton, RowPart)> {
        let mut cut = |label: &str, style: TextStyle, width: i32, is_enabled: bool| {
            strip.cut_right(BUTTON_GAP);
            let area = Rect::around(strip.cut_right(width).centre(), width, height);
            let state = if is_enabled { ButtonState::Normal } else { ButtonState::Disabled };
            TextButton { style: style.centred(), state, ..TextButton::new(area, label) }
        };
        match self.buttons {
            RowButtons::None => Vec::new(),
            RowButtons::Arrows(can_go_back, can_go_on) => {
                let next = cut("›", TextStyle::HEADING, height.max(34), can_go_on);
                let previous = cut("‹", TextStyle::HEADING, height.max(34), can_go_back);
                vec![(previous, RowPart::Arrow(-1)), (next, RowPart::Arrow(1))]
            }
            RowButtons::Labelled(label) => {
                let width = TextShaper::bundled().width(label, TextStyle::SMALL) + 2 * GAP;
                vec![(cut(label, TextStyle::SMALL, width, true), RowPart::Button)]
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
            let first_line = Rect { height: text_style.line_height(), ..layout.name };
            let beside = if self.picture.is_some() { layout.head } else { first_line };
            let mark = Rect::new(room.x + 2, beside.y - 1, MARK_WIDTH - 2, beside.height);
            list.label(mark, TextStyle::BODY.bold().centred().coloured(ACCENT), ">");
        }
        if let Some(picture) = &self.picture {
            draw_picture(list, picture, layout.picture, 2);
        }
        let page_shaper = std::mem::replace(&mut list.shaper, self.shaper());
        let note_style = text_style.aligned(layout.note_align);
        let note_style = note_style.coloured(if self.has_error { Colour::ERROR } else { ACCENT });
        for (area, style, text) in [(layout.name, text_style, &self.name), (layout.note, note_style, &self.note)] {
            if area.height > style.line_height() {
                list.paragraph(area, style, text);
            } else if !area.is_empty() {
                list.label(area, style, text);
            }
        }
        if style.is_expanded {
            list.paragraph(layout.about, ABOUT_STYLE, &self.about);
            PanelLine::draw_in(&self.problems, list, layout.problems);
        }
        list.shaper = page_shaper;
        for (button, _) in &layout.buttons {
            button.draw(list, mouse);
        }
        match self.indicator {
            RowIndicator::None => {}
            RowIndicator::OpensPage => {
                _ = list.label(layout.indicator, TextStyle::HEADING.coloured(Colour::MUTED), "›")
            }
            RowIndicator::Switch(is_on) => draw_switch(list, layout.indicator, is_on),
        }
    }
}

impl RowLayout {
    /// The part of the row at `point`. The gaps around a button belong to it, so that a near miss does no harm.
    pub fn part_at(&self, point: (i32, i32)) -> RowPart {
        let is_hit = |area: Rect| Rect { y: self.head.y, height: self.head.height, ..area.grown(2) }.contains(point);
        self.buttons.iter().find(|(button, _)| is_hit(button.area)).map_or(RowPart::Body, |&(_, part)| part)
    }
}

fn draw_switch(list: &mut DrawList, room: Rect, is_on: bool) {
    let (width, height) = SWITCH_SIZE;
    let mut track = Rect::new(room.x, room.centre().1 - height / 2, width, height);
    list.fill_rounded(track, height / 2, if is_on { ACCENT } else { Colour::MUTED.faded(0.35) });
    let knob = if is_on { track.cut_right(height) } else { track.cut_left(height) };
    list.fill_rounded(knob.grown(-3), height / 2, if is_on { BACKGROUND } else { Colour::MUTED });
}
