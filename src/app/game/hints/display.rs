//! Shows a hint, or the pack's warning that the game cannot be won, as a line of text and a mark on the board.

use super::hint_finder::{Hint, HintFinder};
use crate::app::game::draw::Overlay;
use crate::app::input::InputDevice;
use crate::app::widgets::KeyNames;
use crate::game::Game;
use crate::pack::{Colour, Command};
use crate::source::{name_as_words, printable};
use crate::view::{DrawList, MessageBox, PlacedBoard, Rect};
use crate::world::{Button, Cell, Input, PIXELS_PER_CELL, Presence, cells_between};

/// How far the middle of the text is below the board, if there is room there.
const DISTANCE_FROM_BOARD: i32 = 28;

/// Draws the text under the board, or else where it hides neither the player nor the marked cells.
pub fn draw_hint(overlay: &mut Overlay, finder: &HintFinder, game: &Game) {
    let Some((text, colour)) = hint_text(finder, game, overlay.keys, overlay.accent()) else { return };
    let (board, mut subjects) = (overlay.scene.board, overlay.scene.player_areas());
    if let Some(Hint::Move { input, .. }) = finder.hint()
        && overlay.panel.is_none()
    {
        subjects.extend(mark_move(overlay.list, input, game, board, colour).into_iter().map(|cell| board.rect(cell)));
    }
    let centre = (board.area().centre().0, board.area().bottom() + DISTANCE_FROM_BOARD);
    overlay.draw_message(&MessageBox::new(&text, colour), centre, &subjects, &[]);
}

fn hint_text(finder: &HintFinder, game: &Game, keys: KeyNames, accent: Colour) -> Option<(String, Colour)> {
    let rules = game.rules();
    let with_undo_key = |text: &str| match keys.first_of_command(Command::Rewind) {
        _ if game.state().tick == 0 => (text.to_owned(), Colour::ERROR),
        Some(key) => (format!("{text} Undo with {key}."), Colour::ERROR),
        None if keys.device == InputDevice::Touch => (format!("{text} Tap Undo to go back."), Colour::ERROR),
        None => (text.to_owned(), Colour::ERROR),
    };
    Some(match finder.hint() {
        Some(Hint::Searching) => ("Looking for a hint…".to_owned(), Colour::MUTED),
        Some(Hint::Move { input, turns_to_win }) => match (describe_move(input, game, keys), turns_to_win) {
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

fn describe_move(input: Input, game: &Game, keys: KeyNames) -> String {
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
        && let Some(key) = keys.first_of_button(button)
    {
        text += &format!(" ({key})");
    }
    text
}

/// Marks the cells that a move leads to or points at, and returns them.
fn mark_move(list: &mut DrawList, input: Input, game: &Game, board: PlacedBoard, colour: Colour) -> Vec<Cell> {
    if let Some(pointer) = input.pointer {
        board.highlight(list, pointer.from, colour);
        board.highlight(list, pointer.cell, colour);
        let (from, to) = (board.rect(pointer.from), board.rect(pointer.cell));
        if from != to {
            list.clipped(board.area(), |list| list.line(from.centre(), to.centre(), colour));
            draw_arrow(list, board, pointer.cell, ((to.x - from.x).signum(), (to.y - from.y).signum()), colour);
        }
        return vec![pointer.from, pointer.cell];
    }
    let Some(Button { player, action }) = input.held_buttons().next() else { return Vec::new() };
    let mover =
        game.world().entities_of(game.rules().kinds.steered_by(|other| other == player), Presence::OnBoard).next();
    let (Some(mover), Some(way)) = (mover, game.rules().actions[action].way) else { return Vec::new() };
    let cell = game.state().grid_size.next(mover.cell, way);
    board.highlight(list, cell, colour);
    draw_arrow(list, board, cell, way.delta(), colour);
    vec![cell]
}

/// Draws a thick arrow with a black edge, so that it shows on any art. Its pixels are as large as those of the art.
fn draw_arrow(list: &mut DrawList, board: PlacedBoard, cell: Cell, (dx, dy): (i32, i32), colour: Colour) {
    let area = board.layout.rect(cell);
    let (pixel, (x, y)) = ((area.width / PIXELS_PER_CELL).max(1), area.centre());
    let reach = (area.width / 4 / pixel).max(2);
    let tip = Cell::new(dx * reach, dy * reach);
    let barb = |side: i32| Cell::new(side * dy * reach, -side * dx * reach);
    let thickness = if reach < 4 { 1 } else { 2 };
    board.draw_on(list, |list| {
        for (side, colour) in [((thickness + 2) * pixel, Colour::BLACK), (thickness * pixel, colour)] {
            for from in [Cell::new(-tip.x, -tip.y), barb(-1), barb(1)] {
                for point in cells_between(from, tip) {
                    list.fill(Rect::around((x + point.x * pixel, y + point.y * pixel), side, side), colour);
                }
            }
        }
    });
}
