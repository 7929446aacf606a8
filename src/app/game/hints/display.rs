//! Shows a hint, or the pack's warning that the game cannot be won, as a line of text and a mark on the board.

use super::hint_finder::{Hint, HintFinder};
use crate::app::input::KeyBindings;
use crate::game::Game;
use crate::pack::{Colour, Command};
use crate::source::{name_as_words, printable};
use crate::view::{DrawList, Panel, PanelLine, PlacedBoard, Rect};
use crate::world::{Button, Cell, Input, Presence, cells_between};

/// How far down the window the line of text usually is, from 0 to 1.
const NEAR_BOTTOM: f64 = 0.95;
/// Where the line goes instead if it would hide the marked cell.
const NEAR_TOP: f64 = 0.12;

pub fn draw_hint(list: &mut DrawList, finder: &HintFinder, game: &Game, bindings: &KeyBindings, layout: PlacedBoard) {
    let Some((text, colour)) = hint_text(finder, game, bindings) else { return };
    let mut height = NEAR_BOTTOM;
    if let Some(Hint::Move { input, .. }) = finder.hint()
        && let Some(cell) = mark_move(list, input, game, layout, colour)
        && layout.rect(cell).centre().1 > list.bounds().height * 3 / 4
    {
        height = NEAR_TOP;
    }
    Panel { border: colour, lines: vec![PanelLine::left(&text, Colour::WHITE)] }.draw(list, height);
}

fn hint_text(finder: &HintFinder, game: &Game, bindings: &KeyBindings) -> Option<(String, Colour)> {
    let rules = game.rules();
    let accent = rules.presentation.window.accent;
    let with_undo_key = |text: &str| match bindings.keys_of_command(Command::Rewind).first() {
        Some(key) if game.state().tick > 0 => (format!("{text} Undo with {key}."), Colour::ERROR),
        _ => (text.to_owned(), Colour::ERROR),
    };
    Some(match finder.hint() {
        Some(Hint::Searching) => ("Looking for a hint...".to_owned(), Colour::MUTED),
        Some(Hint::Move { input, turns_to_win }) => match (describe_move(input, game, bindings), turns_to_win) {
            (step, 1) => (format!("Hint: {step} wins."), accent),
            (step, turns) => (format!("Hint: {step}, the first of {turns} turns to a win."), accent),
        },
        Some(Hint::Unsolvable) => with_undo_key("There is no way to win from here."),
        Some(Hint::SearchRanOut) => ("No hint: could not tell whether this can be won.".to_owned(), Colour::MUTED),
        Some(Hint::ScriptFailed) => {
            ("No hint: a script fails further on. `gridling solve` says where.".to_owned(), Colour::ERROR)
        }
        None if finder.is_hopeless() => with_undo_key(&printable(rules.solver.warning.as_ref()?, 200)),
        None => return None,
    })
}

fn describe_move(input: Input, game: &Game, bindings: &KeyBindings) -> String {
    let Some(button) = input.held_buttons().next() else {
        let option = game.offer().zip(input.answer).and_then(|(offer, index)| offer.options.get(usize::from(index)));
        return format!("\"{}\"", printable(option.map_or("", |option| option), 30));
    };
    let action = &game.rules().actions[button.action];
    let mut text = name_as_words(&action.name).to_lowercase();
    if game.rules().players > 1 {
        text = format!("P{} {text}", button.player.0 + 1);
    }
    if input.pointer.is_some() {
        text += " as marked";
    } else if action.way.is_none()
        && let Some(key) = bindings.keys_of_button(button).first()
    {
        text += &format!(" ({key})");
    }
    text
}

/// Marks the cell that a move leads to or points at, and returns that cell. `None` if the move has no cell.
fn mark_move(list: &mut DrawList, input: Input, game: &Game, layout: PlacedBoard, colour: Colour) -> Option<Cell> {
    if let Some(pointer) = input.pointer {
        layout.highlight(list, pointer.from, colour);
        layout.highlight(list, pointer.cell, colour);
        let (from, to) = (layout.rect(pointer.from), layout.rect(pointer.cell));
        if from != to {
            list.line(from.centre(), to.centre(), colour);
            draw_arrow(list, to, ((to.x - from.x).signum(), (to.y - from.y).signum()), colour);
        }
        return Some(pointer.cell);
    }
    let Button { player, action } = input.held_buttons().next()?;
    let way = game.rules().actions[action].way?;
    let mover =
        game.world().entities_of(game.rules().kinds.steered_by(|other| other == player), Presence::OnBoard).next()?;
    let cell = game.state().grid_size.next(mover.cell, way);
    layout.highlight(list, cell, colour);
    draw_arrow(list, layout.rect(cell), way.delta(), colour);
    Some(cell)
}

/// Draws a thick arrow with a black edge, so that it shows on any art.
fn draw_arrow(list: &mut DrawList, cell: Rect, (dx, dy): (i32, i32), colour: Colour) {
    let (x, y) = cell.centre();
    let reach = (cell.width / 4).max(2);
    let tip = (x + dx * reach, y + dy * reach);
    let barb = |side: i32| (x + side * dy * reach, y - side * dx * reach);
    let strokes = [(x - dx * reach, y - dy * reach), barb(-1), barb(1)];
    let thickness = (cell.width / 12).max(1);
    for (side, colour) in [(thickness + 2, Colour::BLACK), (thickness, colour)] {
        for from in strokes {
            for point in cells_between(Cell::new(from.0, from.1), Cell::new(tip.0, tip.1)) {
                list.fill(Rect::around((point.x, point.y), side, side), colour);
            }
        }
    }
}
