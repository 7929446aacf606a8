//! Shows a hint, or the pack's warning that the game cannot be won, as a line of text.

use super::hint_finder::{Hint, HintFinder};
use crate::app::game::draw::Overlay;
use crate::app::input::InputDevice;
use crate::app::widgets::KeyNames;
use crate::game::Game;
use crate::pack::{Colour, Command};
use crate::source::{name_as_words, printable};
use crate::view::{MessageBox, Rect};
use crate::world::Input;

/// How far the middle of the text is below the board, if there is room there.
const DISTANCE_FROM_BOARD: i32 = 28;
/// How far the text may reach over the edge of the board before it moves beside the board.
const MAX_OVERLAP: i32 = 12;
/// How many cells around a mark the text keeps clear of, so that the player can see the reason for the mark.
const CELLS_AROUND_MARK: f64 = 2.0;

/// Draws the text under or beside the board. If there is no room, it lies over the board, away from the player and the
/// `marked` parts of the screen.
pub fn draw_hint_text(overlay: &mut Overlay, finder: &HintFinder, game: &Game, marked: &[Rect]) {
    let Some((text, colour)) = hint_text(finder, game, overlay.keys, overlay.accent()) else { return };
    let (board, mut subjects) = (overlay.scene.board, overlay.scene.player_areas());
    subjects.extend(marked);
    let message = MessageBox::new(&text, colour);
    let centre = (board.area().centre().0, board.area().bottom() + DISTANCE_FROM_BOARD);
    let preferred = message.area_around(centre, &overlay.list.shaper, overlay.placer.bounds());
    let inner_board = board.area().grown(-MAX_OVERLAP);
    let kept_clear = if overlay.placer.find_free(preferred, &[&[inner_board]]).is_some() {
        vec![inner_board]
    } else {
        let reach = (board.cell_size() * CELLS_AROUND_MARK) as i32;
        marked.iter().map(|mark| mark.grown(reach).overlap(board.area())).collect()
    };
    overlay.draw_message(&message, centre, &subjects, &kept_clear);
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
        Some(Hint::Move { input, turns_to_win }) => {
            let step = describe_move(input, game, keys);
            let cost = if game.has_par() { " With hints, a win earns one star." } else { "" };
            let text = match turns_to_win {
                None => format!("Hint: {step}.{cost}"),
                Some(1) => format!("Hint: {step} wins.{cost}"),
                Some(turns) => format!("Hint: {step}, the first of {turns} turns to a win.{cost}"),
            };
            (text, accent)
        }
        Some(Hint::NoSuggestion) => ("There is no hint for this position.".to_owned(), Colour::MUTED),
        Some(Hint::Unsolvable) => with_undo_key("There is no way to win from here."),
        Some(Hint::SearchRanOut) => ("No hint: could not tell whether this can be won.".to_owned(), Colour::MUTED),
        Some(Hint::ScriptFailed) => {
            ("No hint: a script fails further on. `gridling solve` says where.".to_owned(), Colour::ERROR)
        }
        None if finder.warned_cells().is_some() => with_undo_key(&printable(rules.solver.warning.as_ref()?, 200)),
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
