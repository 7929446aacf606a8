//! Where the editor's panels and buttons lie, in pixels. Drawing and clicking both use this, so they cannot disagree.

use EditorCommand::{Canvas, Level, Screen};

use super::command::{EditorCommand, LevelCommand, ScreenCommand};
use super::view::EditorView;
use crate::app::widgets::{ButtonState, TextButton};
use crate::edit::{CanvasCommand, Mirror, Tool};
use crate::pack::{Align, GLYPH_WIDTH};
use crate::view::{Rect, ellipsise, text_width};
use crate::world::Way;

pub const WIDTH: i32 = 1000;
pub const HEIGHT: i32 = 680;

pub const HEADER: Rect = Rect { x: 0, y: 0, width: WIDTH, height: 40 };
const TOOLS: Rect = Rect { x: 8, y: 46, width: WIDTH - 16, height: 26 };
pub const PALETTE: Rect = Rect { x: 8, y: 78, width: 164, height: 576 };
pub const BOARD: Rect = Rect { x: 188, width: 576, ..PALETTE };
pub const SIDE: Rect = Rect { x: 774, width: 218, ..PALETTE };
pub const FOOTER: Rect = Rect { x: 0, y: HEIGHT - 20, width: WIDTH, height: 20 };

pub const SIZE_SECTION: Rect = Rect { height: 56, ..SIDE };
pub const LEVELS_SECTION: Rect = Rect { y: SIDE.y + SIDE.height - 226, height: 226, ..SIDE };
pub const LEVEL_ROW_HEIGHT: i32 = 16;
pub const LEVEL_LIST: Rect =
    Rect { x: SIDE.x, y: LEVELS_SECTION.y + 16, width: SIDE.width - 12, height: 10 * LEVEL_ROW_HEIGHT };
pub const BOT_SECTION: Rect = Rect { y: SIDE.y + 64, height: 68, ..SIDE };

const SPACING: i32 = 4;
const SMALL_HEIGHT: i32 = 20;

/// Where the verdict and the level's problems are listed. Without a list of levels, it takes that space too.
pub fn review_section(is_collection: bool) -> Rect {
    let top = BOT_SECTION.y + BOT_SECTION.height;
    let bottom = if is_collection { LEVELS_SECTION.y - 8 } else { SIDE.y + SIDE.height };
    Rect { y: top, height: bottom - top, ..SIDE }
}

/// Every button with its command. The board and the palette can be clicked too, but are not buttons.
pub fn buttons(view: EditorView) -> Vec<(TextButton, EditorCommand)> {
    let mut buttons = header_buttons();
    buttons.extend(tool_buttons(view));
    let sizes = [("Narrower", Way::Left), ("Wider", Way::Right), ("Shorter", Way::Up), ("Taller", Way::Down)];
    let sizes = sizes.map(|(label, way)| (label, Canvas(CanvasCommand::MoveFarEdge(way))));
    let top = SIZE_SECTION.y + 14;
    buttons.extend(side_row(&sizes, top));
    buttons.extend(side_row(&[("Type a size", Screen(ScreenCommand::AskSize))], top + SMALL_HEIGHT + SPACING));
    let bot_label = if view.review.win_rate().is_some() { "Ask the next bot" } else { "Ask a bot for its win rate" };
    buttons.extend(side_row(&[(bot_label, EditorCommand::AskBot)], BOT_SECTION.y + 4));
    if view.is_collection() {
        buttons.extend(level_buttons(view));
    }
    for (button, command) in &mut buttons {
        button.state = state_of(view, *command);
    }
    buttons
}

fn header_buttons() -> Vec<(TextButton, EditorCommand)> {
    let strip = Rect { x: 8, width: WIDTH - 16, ..HEADER.grown(-6) };
    let commands = [
        ("Undo", EditorCommand::Undo),
        ("Redo", EditorCommand::Redo),
        ("Copy", Canvas(CanvasCommand::Copy)),
        ("Paste", Canvas(CanvasCommand::Paste)),
        ("Save", Screen(ScreenCommand::Save)),
        ("Play", Screen(ScreenCommand::Play)),
        ("Help", Screen(ScreenCommand::Help)),
    ];
    let back = [("< Back", Screen(ScreenCommand::Leave))];
    [button_row(&back, strip, Align::Left), button_row(&commands, strip, Align::Right)].concat()
}

fn tool_buttons(view: EditorView) -> Vec<(TextButton, EditorCommand)> {
    let tools = [
        ("Paint", Tool::Paint),
        ("Erase", Tool::Erase),
        ("Pick", Tool::Pick),
        ("Line", Tool::Line),
        ("Rect", Tool::Rectangle),
        ("Block", Tool::Block),
        ("Fill", Tool::Fill),
        ("Select", Tool::Select),
    ];
    let mut tools = tools.map(|(label, tool)| (label, Canvas(CanvasCommand::ChooseTool(tool)))).to_vec();
    tools.push((mirror_label(view.canvas.mirror()), Canvas(CanvasCommand::NextMirror)));
    let zooms = [("-", EditorCommand::Zoom(-1)), ("+", EditorCommand::Zoom(1)), ("Fit", EditorCommand::FitView)];
    [button_row(&tools, TOOLS, Align::Left), button_row(&zooms, TOOLS, Align::Right)].concat()
}

fn level_buttons(view: EditorView) -> Vec<(TextButton, EditorCommand)> {
    let mut buttons = Vec::new();
    for (level, row) in view.level_scroll.visible(view.document.version().level_count()).zip(0..) {
        let area = Rect { y: LEVEL_LIST.y + row * LEVEL_ROW_HEIGHT, height: LEVEL_ROW_HEIGHT - 1, ..LEVEL_LIST };
        let label = format!("{:>3}  {}", level + 1, view.document.version().title(level));
        let label = ellipsise(&label, area.width / GLYPH_WIDTH - 1);
        let button = TextButton { style: crate::view::TextStyle::SMALL, ..TextButton::new(area, &label) };
        buttons.push((button, Level(LevelCommand::Show(level))));
    }
    let top = LEVEL_LIST.y + LEVEL_LIST.height + SPACING;
    let changes = [
        ("Add", Level(LevelCommand::Add)),
        ("Duplicate", Level(LevelCommand::Duplicate)),
        ("Delete", Level(LevelCommand::Delete)),
    ];
    let order = [
        ("Move up", Level(LevelCommand::Move(-1))),
        ("Move down", Level(LevelCommand::Move(1))),
        ("Title", Screen(ScreenCommand::AskTitle)),
    ];
    [buttons, side_row(&changes, top), side_row(&order, top + SMALL_HEIGHT + SPACING)].concat()
}

fn state_of(view: EditorView, command: EditorCommand) -> ButtonState {
    let (history, canvas) = (&view.document.history, view.canvas);
    match command {
        Canvas(CanvasCommand::ChooseTool(tool)) if tool == canvas.tool() => ButtonState::Selected,
        Canvas(CanvasCommand::NextMirror) if canvas.mirror() != Mirror::default() => ButtonState::Selected,
        Level(LevelCommand::Show(level)) if level == view.document.level() => ButtonState::Selected,
        EditorCommand::Undo if !history.can_undo() => ButtonState::Disabled,
        EditorCommand::Redo if !history.can_redo() => ButtonState::Disabled,
        Screen(ScreenCommand::Play) | EditorCommand::AskBot if view.review.has_errors() => ButtonState::Disabled,
        _ => ButtonState::Normal,
    }
}

fn mirror_label(mirror: Mirror) -> &'static str {
    match (mirror.flips_x, mirror.flips_y) {
        (false, false) => "Mirror: off",
        (true, false) => "Mirror: L-R",
        (false, true) => "Mirror: T-B",
        (true, true) => "Mirror: all",
    }
}

/// Lays out buttons, each as wide as its label, at the left or right end of `strip`.
fn button_row(entries: &[(&str, EditorCommand)], strip: Rect, align: Align) -> Vec<(TextButton, EditorCommand)> {
    let width_of = |label: &str| text_width(label, 2) + 16;
    let width: i32 = entries.iter().map(|(label, _)| width_of(label) + SPACING).sum::<i32>() - SPACING;
    let mut x = if align == Align::Left { strip.x } else { strip.x + strip.width - width };
    let mut buttons = Vec::new();
    for &(label, command) in entries {
        buttons.push((TextButton::new(Rect { x, width: width_of(label), ..strip }, label), command));
        x += width_of(label) + SPACING;
    }
    buttons
}

/// Lays out small buttons that share the side panel's width equally.
fn side_row(entries: &[(&str, EditorCommand)], y: i32) -> Vec<(TextButton, EditorCommand)> {
    let step = (SIDE.width + SPACING) / entries.len() as i32;
    let button = |(&(label, command), index): (&(&str, EditorCommand), i32)| {
        let area = Rect::new(SIDE.x + index * step, y, step - SPACING, SMALL_HEIGHT);
        (TextButton { style: crate::view::TextStyle::SMALL.centred(), ..TextButton::new(area, label) }, command)
    };
    entries.iter().zip(0..).map(button).collect()
}
