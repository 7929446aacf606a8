//! Tells the player the keys in force: the line of hints, and the help screen.

use super::{NORMAL_SPEED, Session};
use crate::pack::{Align, Colour, Command, Key};
use crate::view::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Line, Panel};
use crate::world::{Button, Player};

impl Session {
    pub(super) fn rewind_word(&self) -> &'static str {
        if self.is_real_time() { "rewind" } else { "undo" }
    }

    /// The line along the bottom. Hints that do not fit are left to the help screen.
    pub(super) fn draw_hints(&self, list: &mut DrawList) {
        let (tick, keys) = (self.play.tick(), &self.bindings);
        let speed = match self.speed {
            NORMAL_SPEED => String::new(),
            slow if slow < NORMAL_SPEED => format!("SPEED 1/{}  ", NORMAL_SPEED / slow),
            fast => format!("SPEED x{}  ", fast / NORMAL_SPEED),
        };
        let text = match &self.held_command {
            Some((Command::Rewind, ..)) => format!("<< TICK {tick}"),
            Some((Command::Forward, ..)) => format!(">> TICK {tick}"),
            _ if self.is_stopped() => {
                let hints = [(Command::Pause, "go on"), (Command::StepBack, "back"), (Command::StepForward, "step")];
                format!(
                    "TICK {tick}  {}  Click inspect  {}",
                    keys.hints(&hints),
                    keys.hints(&[(Command::Help, "help"), (Command::Menu, "menu")])
                )
            }
            _ => {
                let who = if self.terms.is_replay {
                    "REPLAY".to_owned()
                } else if self.bot.is_some() {
                    "BOT".to_owned()
                } else {
                    self.move_hint()
                };
                let hints = [
                    (Command::Help, "help"),
                    (Command::Pause, "pause"),
                    (Command::Rewind, self.rewind_word()),
                    (Command::Restart, "restart"),
                    (Command::Menu, "menu"),
                ];
                format!("{speed}{who}  {}", keys.hints(&hints))
            }
        };
        let mut line = text.trim();
        while line.chars().count() as i32 * GLYPH_WIDTH > list.width {
            line = line.rsplit_once("  ").map_or("", |(start, _)| start);
        }
        list.text((list.width / 2, list.height - GLYPH_HEIGHT - 1), Align::Centre, 1, Colour::MUTED, line);
    }

    /// The first player's keys in brief, such as "Arrows move  Space fire".
    fn move_hint(&self) -> String {
        let actions = self.play.game().rules().actions.iter().enumerate();
        let keyed = actions.filter_map(|(at, action)| {
            Some((action, *self.bindings.keys_of_button(Button { player: Player(0), action: at }).first()?))
        });
        let (moves, others): (Vec<_>, Vec<_>) = keyed.partition(|(action, _)| action.way.is_some());
        let are_arrows = moves.iter().all(|(action, key)| key.name().eq_ignore_ascii_case(&action.name));
        let keys = if are_arrows { "Arrows".to_owned() } else { join(moves.iter().map(|(_, key)| *key), "/") };
        let moves = (!moves.is_empty()).then(|| format!("{keys} move"));
        moves
            .into_iter()
            .chain(others.iter().take(2).map(|(action, key)| format!("{key} {}", action.name)))
            .collect::<Vec<_>>()
            .join("  ")
    }

    pub(super) fn help(&self) -> Panel {
        let rules = self.play.game().rules();
        let mut panel = Panel::new(rules.presentation.window.accent);
        panel.lines.push(Line { size: 2, ..Line::centred(&rules.title, panel.border) });
        panel.lines.extend(rules.help.iter().take(8).map(|line| Line::left(line, Colour::WHITE)));
        panel.lines.push(Line::gap());
        let mut rows: Vec<(String, Vec<&Key>)> = Vec::new();
        for button in (0..rules.players as u8)
            .flat_map(|player| (0..rules.actions.len()).map(move |action| Button { player: Player(player), action }))
        {
            let player = if rules.players > 1 { format!("P{} ", button.player.0 + 1) } else { String::new() };
            rows.push((format!("{player}{}", rules.actions[button.action].name), self.bindings.keys_of_button(button)));
        }
        let actions = rows.len();
        rows.extend(
            Command::ALL
                .map(|(command, ..)| (self.describe(command).to_owned(), self.bindings.keys_of_command(command))),
        );
        // Two columns where they fit, so that a small window shows every key.
        let room = Panel::columns(rules.presentation.window.width);
        let columns = if room >= 64 { 2 } else { 1 };
        for (group, colour) in [(&rows[..actions], panel.border), (&rows[actions..], Colour::MUTED)] {
            let cells = group
                .iter()
                .filter(|(_, keys)| !keys.is_empty())
                .map(|(name, keys)| format!("{name:16} {}", join(keys.iter().copied(), " ")));
            let (cells, width) = (cells.collect::<Vec<_>>(), room.min(70) / columns);
            let height = cells.len().div_ceil(columns);
            let line = |row: usize| {
                cells.iter().skip(row).step_by(height).map(|cell| format!("{cell:width$.width$}")).collect::<String>()
            };
            panel.lines.extend((0..height).map(|row| Line::left(line(row).trim_end(), colour)).chain([Line::gap()]));
        }
        panel.lines.push(Line::left("While paused, click anything to see why it moved. Ctrl+Q quits.", Colour::WHITE));
        panel.lines.push(Line::left(&format!("Seed {}", self.play.seed), Colour::MUTED));
        panel
    }

    fn describe(&self, command: Command) -> &'static str {
        match command {
            Command::Pause => "pause",
            Command::Restart => "restart",
            Command::Confirm => "play again",
            Command::Menu => "menu",
            Command::Rewind if self.is_real_time() => "rewind (hold)",
            Command::Rewind => "undo",
            Command::Forward if self.is_real_time() => "forward (hold)",
            Command::Forward => "redo",
            Command::StepBack => "step back",
            Command::StepForward => "step forward",
            Command::First => "first tick",
            Command::Last => "latest tick",
            Command::Slower => "slower",
            Command::Faster => "faster",
            Command::Compare => "change the past",
            Command::Debug => "debug overlay",
            Command::Mute => "mute",
            Command::Quieter => "quieter",
            Command::Louder => "louder",
            Command::Fullscreen => "full screen",
            Command::Help => "this help",
        }
    }
}

fn join<'a>(keys: impl Iterator<Item = &'a Key>, between: &str) -> String {
    keys.map(Key::to_string).collect::<Vec<_>>().join(between)
}
