//! Gives a player the hint that they ask for, and shows it or the pack's warning over the game.

use super::adviser::Hint;
use super::cursor::highlight;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::pack::{Colour, Command};
use crate::source::{in_words, printable};
use crate::view::{BoardLayout, DrawList, Panel, PanelLine, Rect};
use crate::world::{Button, Cell, Input, Presence, cells_between};

/// How far down the window the line stands: at the bottom, unless it would hide the hint's cell there.
const LOW: f64 = 0.95;
const HIGH: f64 = 0.12;

impl Session {
    fn takes_advice(&self) -> bool {
        !self.is_real_time() && self.driver.is_person() && !self.game().is_over()
    }

    pub fn ask_for_hint(&mut self) {
        if self.takes_advice() {
            self.adviser.ask(self.play.game());
            self.take_hint();
        }
    }

    /// Once a frame.
    pub fn go_on_advising(&mut self, context: &mut AppContext) {
        let was_thinking = self.adviser.hint == Some(Hint::Thinking);
        if let Err(fault) = self.adviser.think(self.play.game()) {
            context.log_report(&fault.into_warning().into());
        }
        if was_thinking {
            self.take_hint();
        }
        if self.takes_advice() {
            context.warn_if_err(self.adviser.judge(self.play.game()));
        }
    }

    fn take_hint(&mut self) {
        let Some(hint @ (Hint::Move { .. } | Hint::NoWay)) = self.adviser.hint else { return };
        self.play.note_hint();
        self.viewer.camera.follow_again(self.play.game());
        if let Hint::Move { input: Input { answer: Some(place), .. }, .. } = hint {
            self.viewer.selected = place.into();
        }
    }

    pub fn draw_advice(&self, list: &mut DrawList, layout: BoardLayout) {
        let Some((text, colour)) = self.advice_in_words().filter(|_| self.takes_advice()) else { return };
        let mut place = LOW;
        if let Some(Hint::Move { input, .. }) = self.adviser.hint
            && let Some(cell) = self.mark_move(input, list, layout, colour)
            && layout.rect(cell).centre().1 > list.height * 3 / 4
        {
            place = HIGH;
        }
        Panel { border: colour, lines: vec![PanelLine::left(&text, Colour::WHITE)] }.draw(list, place);
    }

    fn advice_in_words(&self) -> Option<(String, Colour)> {
        let rules = self.game().rules();
        let accent = rules.presentation.window.accent;
        let lost = |words: &str| match self.assets.bindings.keys_of_command(Command::Rewind).first() {
            Some(key) if self.play.tick() > 0 => (format!("{words} Undo with {key}."), Colour::FAULT),
            _ => (words.to_owned(), Colour::FAULT),
        };
        Some(match self.adviser.hint {
            Some(Hint::Thinking) => ("Looking for a hint...".to_owned(), Colour::MUTED),
            Some(Hint::Move { input, turns_to_win: 1 }) => {
                (format!("Hint: {} wins.", self.move_in_words(input)), accent)
            }
            Some(Hint::Move { input, turns_to_win }) => {
                (format!("Hint: {}, the first of {turns_to_win} turns to a win.", self.move_in_words(input)), accent)
            }
            Some(Hint::NoWay) => lost("There is no way to win from here."),
            Some(Hint::CannotTell) => ("No hint: could not tell whether this can be won.".to_owned(), Colour::MUTED),
            Some(Hint::Failed) => {
                ("No hint: a script fails further on. `gridling solve` says where.".to_owned(), Colour::FAULT)
            }
            None if self.adviser.is_hopeless() => lost(&printable(rules.solver.warning.as_ref()?, 200)),
            None => return None,
        })
    }

    fn move_in_words(&self, input: Input) -> String {
        let Some(button) = input.held_buttons().next() else {
            let option =
                self.game().offer().zip(input.answer).and_then(|(offer, place)| offer.options.get(usize::from(place)));
            return format!("\"{}\"", printable(option.map_or("", |option| option), 30));
        };
        let rules = self.game().rules();
        let action = &rules.actions[button.action];
        let mut words = in_words(&action.name).to_lowercase();
        if rules.players > 1 {
            words = format!("P{} {words}", button.player.0 + 1);
        }
        if input.pointer.is_some() {
            words += " as marked";
        } else if let Some(key) = self.assets.bindings.keys_of_button(button).first().filter(|_| action.way.is_none()) {
            words += &format!(" ({key})");
        }
        words
    }

    /// Gives the cell that it has marked, if the move has one.
    fn mark_move(&self, input: Input, list: &mut DrawList, layout: BoardLayout, colour: Colour) -> Option<Cell> {
        if let Some(pointer) = input.pointer {
            highlight(list, pointer.from, layout, colour);
            highlight(list, pointer.cell, layout, colour);
            let (from, to) = (layout.rect(pointer.from), layout.rect(pointer.cell));
            if from != to {
                list.line(from.centre(), to.centre(), colour);
                draw_arrow(list, to, ((to.x - from.x).signum(), (to.y - from.y).signum()), colour);
            }
            return Some(pointer.cell);
        }
        let Button { player, action } = input.held_buttons().next()?;
        let game = self.game();
        let way = game.rules().actions[action].way?;
        let mover =
            game.world().entities_of(game.rules().kinds.steered_by(|it| it == player), Presence::OnBoard).next()?;
        let cell = game.state().grid_size.next(mover.cell, way);
        highlight(list, cell, layout, colour);
        draw_arrow(list, layout.rect(cell), way.delta(), colour);
        Some(cell)
    }
}

/// Thick, and edged in black, so that it shows on any art.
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
