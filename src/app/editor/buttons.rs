//! Everything that can be clicked besides the board and the palette. One list serves for drawing and for clicks.

use super::command::EditorCommand;
use super::editor::Editor;
use super::layout::{BOT_SECTION, HEADER, LEVEL_LIST, LEVEL_ROW_HEIGHT, SIDE, SIZE_SECTION, TOOLS, WIDTH};
use crate::app::widgets::{Button, ButtonState};
use crate::edit::{Mirror, Tool};
use crate::pack::{Align, GLYPH_WIDTH};
use crate::view::{Rect, fitted, text_width};
use crate::world::Way;

const GAP: i32 = 4;
const SMALL_HEIGHT: i32 = 20;

impl Editor {
    pub fn buttons(&self) -> Vec<(Button, EditorCommand)> {
        let mut buttons = self.header_buttons();
        buttons.extend(self.tool_buttons());
        let sizes = [
            ("Narrower", EditorCommand::MoveFarEdge(Way::Left)),
            ("Wider", EditorCommand::MoveFarEdge(Way::Right)),
            ("Shorter", EditorCommand::MoveFarEdge(Way::Up)),
            ("Taller", EditorCommand::MoveFarEdge(Way::Down)),
        ];
        buttons.extend(side_row(&sizes, SIZE_SECTION.y + 14));
        buttons.extend(side_row(&[("Type a size", EditorCommand::AskSize)], SIZE_SECTION.y + 14 + SMALL_HEIGHT + GAP));
        let asking = if self.review.odds.is_some() { "Ask the next bot" } else { "Ask a bot for its win rate" };
        buttons.extend(side_row(&[(asking, EditorCommand::AskBot)], BOT_SECTION.y + 4));
        if self.is_collection() {
            buttons.extend(self.level_buttons());
        }
        for (button, deed) in &mut buttons {
            button.state = self.state_of(*deed);
        }
        buttons
    }

    fn header_buttons(&self) -> Vec<(Button, EditorCommand)> {
        let band = Rect { x: 8, width: WIDTH - 16, ..HEADER.grown(-6) };
        let deeds = [
            ("Undo", EditorCommand::Undo),
            ("Redo", EditorCommand::Redo),
            ("Copy", EditorCommand::Copy),
            ("Paste", EditorCommand::Paste),
            ("Save", EditorCommand::Save),
            ("Play", EditorCommand::Play),
            ("Help", EditorCommand::Help),
        ];
        [row(&[("< Back", EditorCommand::Leave)], band, Align::Left), row(&deeds, band, Align::Right)].concat()
    }

    fn tool_buttons(&self) -> Vec<(Button, EditorCommand)> {
        let tools = [
            ("Paint", EditorCommand::Take(Tool::Paint)),
            ("Erase", EditorCommand::Take(Tool::Erase)),
            ("Pick", EditorCommand::Take(Tool::Pick)),
            ("Line", EditorCommand::Take(Tool::Line)),
            ("Rect", EditorCommand::Take(Tool::Rectangle)),
            ("Block", EditorCommand::Take(Tool::Block)),
            ("Fill", EditorCommand::Take(Tool::Fill)),
            ("Select", EditorCommand::Take(Tool::Select)),
            (mirror_label(self.easel.mirror), EditorCommand::NextMirror),
        ];
        let view = [("-", EditorCommand::Zoom(-1)), ("+", EditorCommand::Zoom(1)), ("Fit", EditorCommand::FitView)];
        [row(&tools, TOOLS, Align::Left), row(&view, TOOLS, Align::Right)].concat()
    }

    fn level_buttons(&self) -> Vec<(Button, EditorCommand)> {
        let mut buttons = Vec::new();
        for (level, row) in self.level_scroll.visible(self.level_count()).zip(0..) {
            let area = Rect { y: LEVEL_LIST.y + row * LEVEL_ROW_HEIGHT, height: LEVEL_ROW_HEIGHT - 1, ..LEVEL_LIST };
            let label = format!("{:>3}  {}", level + 1, self.document.version().title(level));
            let label = fitted(&label, area.width / GLYPH_WIDTH - 1);
            buttons.push((
                Button { size: 1, align: Align::Left, ..Button::new(area, &label) },
                EditorCommand::ShowLevel(level),
            ));
        }
        let top = LEVEL_LIST.y + LEVEL_LIST.height + GAP;
        let changes = [
            ("Add", EditorCommand::AddLevel),
            ("Duplicate", EditorCommand::CopyLevel),
            ("Delete", EditorCommand::DeleteLevel),
        ];
        let order = [
            ("Move up", EditorCommand::MoveLevel(-1)),
            ("Move down", EditorCommand::MoveLevel(1)),
            ("Title", EditorCommand::AskTitle),
        ];
        [buttons, side_row(&changes, top), side_row(&order, top + SMALL_HEIGHT + GAP)].concat()
    }

    fn state_of(&self, deed: EditorCommand) -> ButtonState {
        let history = &self.document.history;
        match deed {
            EditorCommand::Take(tool) if tool == self.easel.tool => ButtonState::Chosen,
            EditorCommand::NextMirror if self.easel.mirror != Mirror::default() => ButtonState::Chosen,
            EditorCommand::ShowLevel(level) if level == self.level() => ButtonState::Chosen,
            EditorCommand::Undo if !history.can_undo() => ButtonState::Idle,
            EditorCommand::Redo if !history.can_redo() => ButtonState::Idle,
            EditorCommand::Play | EditorCommand::AskBot if self.review.is_refused() => ButtonState::Idle,
            _ => ButtonState::Usual,
        }
    }
}

fn mirror_label(mirror: Mirror) -> &'static str {
    match (mirror.swaps_sides, mirror.is_upside_down) {
        (false, false) => "Mirror: off",
        (true, false) => "Mirror: L-R",
        (false, true) => "Mirror: T-B",
        (true, true) => "Mirror: all",
    }
}

/// Each as wide as its label, at one end of the band.
fn row(entries: &[(&str, EditorCommand)], band: Rect, align: Align) -> Vec<(Button, EditorCommand)> {
    let width_of = |label: &str| text_width(label, 2) + 16;
    let width: i32 = entries.iter().map(|(label, _)| width_of(label) + GAP).sum::<i32>() - GAP;
    let mut x = if align == Align::Left { band.x } else { band.x + band.width - width };
    let mut buttons = Vec::new();
    for &(label, deed) in entries {
        buttons.push((Button::new(Rect { x, width: width_of(label), ..band }, label), deed));
        x += width_of(label) + GAP;
    }
    buttons
}

/// Small ones, which share the side panel's width.
fn side_row(entries: &[(&str, EditorCommand)], y: i32) -> Vec<(Button, EditorCommand)> {
    let step = (SIDE.width + GAP) / entries.len() as i32;
    let button = |(&(label, deed), at): (&(&str, EditorCommand), i32)| {
        (Button { size: 1, ..Button::new(Rect::new(SIDE.x + at * step, y, step - GAP, SMALL_HEIGHT), label) }, deed)
    };
    entries.iter().zip(0..).map(button).collect()
}
