//! The pop-up that lists a summary of a game's rules, and every key that works in it.

use std::cell::RefCell;
use std::rc::Rc;

use super::session::Session;
use crate::app::host::CAN_QUIT;
use crate::app::input::{InputEvent, KeyBindings};
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::pack::{Clock, Colour, Command, GameFeatures, Key, Rules};
use crate::view::{DrawList, Panel, PanelLine};
use crate::world::{Button, Player};

pub struct HelpPopUp(pub Rc<RefCell<Session>>);

impl PopUp for HelpPopUp {
    /// The listed keys work while the help is open, so that they can be tried.
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        let pressed = match event {
            InputEvent::Press(pressed) => pressed,
            InputEvent::MouseDown(..) => return PopUpResponse::Close,
            _ => return PopUpResponse::Pass,
        };
        match self.0.borrow().view().input.bindings().command(pressed) {
            Some(Command::Help | Command::Menu | Command::Confirm | Command::Pause) => {
                context.notice.dismiss();
                PopUpResponse::Close
            }
            _ => PopUpResponse::Pass,
        }
    }

    fn draw(&self, list: &mut DrawList) {
        let session = self.0.borrow();
        let rules = session.game().rules();
        let bindings = session.view().input.bindings();
        let accent = rules.presentation.window.accent;
        let mut panel = Panel::new(accent);
        panel.lines.push(PanelLine::heading(&rules.title, accent));
        panel.lines.extend(rules.help.iter().take(8).map(|line| PanelLine::left(line, Colour::WHITE)));
        panel.lines.push(PanelLine::gap());
        panel.lines.extend(key_table(&action_keys(rules, bindings), accent, list.bounds().width));
        panel.lines.extend(key_table(&command_keys(&session), Colour::MUTED, list.bounds().width));
        if session.status().is_duel {
            panel.lines.push(PanelLine::left("In a duel, pause before you restart, rewind or leave.", Colour::WHITE));
        }
        let quitting = if CAN_QUIT { " Ctrl+Q quits." } else { "" };
        let footer = format!("While paused, click anything to see why it moved.{quitting}");
        panel.lines.push(PanelLine::left(&footer, Colour::WHITE));
        panel.lines.push(PanelLine::left(&format!("Seed {}", session.play().seed), Colour::MUTED));
        panel.draw_centred(list);
    }
}

fn action_keys(rules: &Rules, bindings: &KeyBindings) -> Vec<(String, Vec<Key>)> {
    let mut rows = Vec::new();
    for player in (0..rules.players as u8).map(Player) {
        let prefix = if rules.players > 1 { format!("P{} ", player.0 + 1) } else { String::new() };
        for (id, action) in rules.actions.iter_enumerated() {
            rows.push((format!("{prefix}{}", action.name), bindings.keys_of_button(Button { player, action: id })));
        }
    }
    rows
}

/// The keys of each command. Commands with the same description share a row.
fn command_keys(session: &Session) -> Vec<(String, Vec<Key>)> {
    let rules = session.game().rules();
    let bindings = session.view().input.bindings();
    let mut rows: Vec<(String, Vec<Key>)> = Vec::new();
    let status = session.status();
    let features = GameFeatures { has_levels: status.has_levels, has_maps: status.can_edit, ..rules.features() };
    for (command, ..) in Command::offered(features) {
        let name = describe(command, rules.clock);
        match rows.last_mut() {
            Some((last, keys)) if last == name => keys.extend(bindings.keys_of_command(command)),
            _ => rows.push((name.to_owned(), bindings.keys_of_command(command))),
        }
    }
    rows
}

/// Lays the rows out in two columns if they fit, so that a small window shows every key.
fn key_table(rows: &[(String, Vec<Key>)], colour: Colour, window_width: i32) -> Vec<PanelLine> {
    let available = window_width as usize / 9;
    let columns = if available >= 64 { 2 } else { 1 };
    let width = available.min(70) / columns;
    let bound = rows.iter().filter(|(_, keys)| !keys.is_empty());
    let cells: Vec<String> = bound.map(|(name, keys)| format!("{name:16} {}", Key::join(keys, " "))).collect();
    let height = cells.len().div_ceil(columns);
    let line = |row: usize| {
        cells.iter().skip(row).step_by(height).map(|cell| format!("{cell:width$.width$}")).collect::<String>()
    };
    (0..height).map(|row| PanelLine::left(line(row).trim_end(), colour)).chain([PanelLine::gap()]).collect()
}

fn describe(command: Command, clock: Clock) -> &'static str {
    match command {
        Command::Pause => "pause",
        Command::Restart => "restart",
        Command::Confirm => "play again",
        Command::Menu => "menu",
        Command::Rewind if clock == Clock::RealTime => "rewind (hold)",
        Command::Rewind => "undo",
        Command::Forward if clock == Clock::RealTime => "forward (hold)",
        Command::Forward => "redo",
        Command::StepBack | Command::StepForward => "step back/ahead",
        Command::First | Command::Last => "go to start/end",
        Command::Slower | Command::Faster => "slower/faster",
        Command::Compare => "compare rules",
        Command::Debug => "debug overlay",
        Command::Mute => "mute",
        Command::Quieter | Command::Louder => "quieter/louder",
        Command::MusicQuieter | Command::MusicLouder => "music down/up",
        Command::Pan(_) => "pan (or drag)",
        Command::ZoomIn | Command::ZoomOut => "zoom (or wheel)",
        Command::ResetView => "reset view",
        Command::ScrollLog => "older messages",
        Command::NextButton => "choose a button",
        Command::PreviousLevel | Command::NextLevel => "prev/next level",
        Command::Levels => "choose a level",
        Command::Hint => "hint",
        Command::Edit => "level editor",
        Command::Fullscreen => "full screen",
        Command::Help => "this help",
        Command::Cursor(way) => ["cursor left", "cursor up", "cursor right", "cursor down"][way as usize],
    }
}
