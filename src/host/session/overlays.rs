//! Draws a session: the game, and over it hints, banners, help, errors and the inspector.

use super::time_travel::{Divergence, Inspection};
use super::{GLIDE_FRAMES, NORMAL_SPEED, Pause, Session};
use crate::game::Difference;
use crate::pack::{Align, Colour, Command, Diagnostic, Key, printable};
use crate::script::Mark;
use crate::view::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Layout, Line, Panel, Rect, Scene};
use crate::world::{Button, Cell, Player, Value, Way};

const READ: Colour = Colour::hex(0x5ad1ff);
const CHOSEN: Colour = Colour::hex(0x7dff8a);
const MOST_LISTED: usize = 14;
/// Frames for which the last move is left in view before the end screen covers it.
const END_DELAY: u32 = 20;

impl Session {
    pub(in crate::host) fn title(&self) -> String {
        let game = self.play.game();
        let state = match game.state().outcome() {
            _ if self.load_fault.is_some() || self.run_fault.is_some() || self.draw_fault.is_some() => {
                ", error".to_owned()
            }
            outcome if game.is_over() => format!(", {}", outcome.name()),
            _ if self.is_stopped() => ", paused".to_owned(),
            _ => String::new(),
        };
        let level = if game.setup().levels() > 1 { format!("level {}, ", game.setup().level()) } else { String::new() };
        format!("{} ({level}seed {}{state}) - Gridling", printable(&game.rules().title, 80), self.play.seed)
    }

    pub(in crate::host) fn draw(&mut self) -> DrawList {
        let (game, marks) = (self.play.game(), self.play.game().probe.all_marks());
        let world = self.hold.freeze.as_ref().map_or(game.world(), |(world, _)| world);
        let scene = Scene {
            clock: if self.is_real_time() { world.state().tick } else { self.clock },
            glide: 1.0 - f64::from(self.glide) / f64::from(GLIDE_FRAMES),
            debug: self.shows_debug.then_some(&marks),
            known_fault: self.draw_fault.as_ref(),
            ..Scene::still(game.runtime(), world, &self.assets.images)
        };
        let (mut list, fault) = scene.draw();
        self.draw_hints(&mut list);
        self.draw_timeline(&mut list);
        self.draw_log(&mut list);
        match (&self.inspection, &self.divergence) {
            _ if self.shows_help => self.help().draw_centred(&mut list),
            (Some(inspection), _) => self.draw_inspection(inspection, &scene, &mut list),
            (None, Some(divergence)) => self.draw_divergence(divergence, &mut list),
            (None, None) => self.draw_state(&scene, &mut list),
        }
        if let Some(fault) = fault.filter(|_| self.draw_fault.is_none()) {
            crate::terminal::report(&fault.clone().into());
            (self.draw_fault, self.pause) = (Some(fault), Pause::Quiet);
        }
        self.draw_faults(&mut list);
        self.pass_on_prints();
        list
    }

    fn draw_state(&self, scene: &Scene, list: &mut DrawList) {
        let has_settled = self.frames_since_end >= END_DELAY || matches!(self.pause, Pause::Asked | Pause::Away);
        if let Some(mut panel) = scene.ending_panel().filter(|_| has_settled) {
            let again = if self.has_next_level() { "next level" } else { "play again" };
            let hints = [(Command::Confirm, again), (Command::Rewind, self.rewind_word()), (Command::Menu, "menu")];
            panel.lines.extend(self.is_new_best.then(|| Line::centred("* A new best result *", panel.border)));
            panel.lines.extend([Line::gap(), Line::centred(&self.bindings.hints(&hints), Colour::MUTED)]);
            return panel.draw(list, scene.place_for_ending());
        }
        let banner = match (&self.rerun, self.pause) {
            (Some(rerun), _) => &format!("COMPARING TICK {}", rerun.new.tick()),
            (None, Pause::Asked | Pause::Away) => "PAUSED",
            (None, Pause::None) if self.hold.freeze.is_none() && self.hold.frames > 0 => {
                &printable(&self.hold.banner, 80)
            }
            _ => "",
        };
        if !banner.is_empty() {
            let window = &self.play.game().rules().presentation.window;
            let width = banner.chars().count() as i32 * 2 * GLYPH_WIDTH;
            list.fill(
                Rect::around((list.width / 2, window.banner_y), width + 8, 2 * GLYPH_HEIGHT),
                Colour::BLACK.faded(0.85),
            );
            list.text(
                (list.width / 2 + 1, window.banner_y - GLYPH_HEIGHT + 1),
                Align::Centre,
                2,
                window.accent,
                banner,
            );
        }
    }

    fn rewind_word(&self) -> &'static str {
        if self.is_real_time() { "rewind" } else { "undo" }
    }

    /// The line along the bottom. Hints that do not fit are left to the help screen.
    fn draw_hints(&self, list: &mut DrawList) {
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

    fn draw_timeline(&self, list: &mut DrawList) {
        let (Some(bar), (first, last)) = (self.timeline(), self.play.range().into_inner()) else { return };
        let done = ((self.play.tick() - first) as f64 / (last - first) as f64 * f64::from(bar.width - 3)) as i32;
        list.fill(bar, Colour::MUTED.faded(0.4));
        list.fill(Rect { width: done, ..bar }, self.play.game().rules().presentation.window.accent);
        list.fill(Rect::new(done, bar.y - 3, 3, bar.height + 4), Colour::WHITE);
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

    fn help(&self) -> Panel {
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

    /// What scripts printed, as part of the debug overlay.
    fn draw_log(&self, list: &mut DrawList) {
        let bottom = list.height - self.play.game().rules().presentation.window.bottom.max(GLYPH_HEIGHT + 2);
        for (row, line) in (1..).zip(self.log.iter().rev()).filter(|_| self.shows_debug) {
            let (y, line) = (bottom - row * GLYPH_HEIGHT, printable(line, (list.width / GLYPH_WIDTH) as usize));
            list.fill(
                Rect::new(0, y, line.chars().count() as i32 * GLYPH_WIDTH + 4, GLYPH_HEIGHT),
                Colour::BLACK.faded(0.8),
            );
            list.text((2, y), Align::Left, 1, CHOSEN, &line);
        }
    }

    fn draw_faults(&self, list: &mut DrawList) {
        let (faults, advice): (Vec<&Diagnostic>, _) =
            match (&self.load_fault, self.run_fault.as_ref().or(self.draw_fault.as_ref())) {
                (Some(report), _) if self.levels_to_skip > 0 => {
                    (report.errors().collect(), "That level will be skipped.")
                }
                (Some(report), _) => {
                    (report.errors().collect(), "The last good rules are still running. Fix the file and save.")
                }
                (None, Some(fault)) => (vec![fault], "Nothing is lost. Fix the script and save, or rewind."),
                (None, None) => return,
            };
        let mut panel = Panel::new(Colour::FAULT);
        faults.iter().take(2).for_each(|fault| panel.lines.extend(Line::of_fault(fault, list.width)));
        panel.lines.extend(
            (faults.len() > 2)
                .then(|| Line::left(&format!("and {} more on the terminal", faults.len() - 2), Colour::WHITE)),
        );
        panel.lines.extend([Line::gap(), Line::left(advice, Colour::MUTED)]);
        panel.draw(list, 0.0);
    }

    fn draw_inspection(&self, inspection: &Inspection, scene: &Scene, list: &mut DrawList) {
        let (game, layout) = (self.play.game(), Layout::of(self.play.game().setup()));
        let (rules, slot) = (game.rules(), game.world().slot_of(inspection.entity));
        let cell =
            slot.map(|slot| game.world().entity(slot)).filter(|entity| entity.is_on_board()).map(|entity| entity.cell);
        let mut panel = Panel::new(READ);
        let place = cell.map_or("is not on the board".to_owned(), |cell| format!("at {cell}"));
        panel.lines.push(Line::left(
            &format!("{} {place}", rules.show(&Value::Entity(inspection.entity))),
            rules.presentation.window.accent,
        ));
        let variables = slot.into_iter().flat_map(|slot| rules.entity_variables(game.state(), slot));
        let variables: Vec<String> = variables.map(|(name, value)| format!("{name} = {}", rules.show(value))).collect();
        panel.lines.extend((!variables.is_empty()).then(|| Line::left(&variables.join(", "), Colour::WHITE)));
        match &inspection.decision {
            Ok(Some(decision)) => {
                let read = decision.observations.iter().filter_map(|seen| seen.cell);
                read.for_each(|cell| list.outline(layout.rect(cell), READ));
                let chosen = decision.towards.map(|cell| Mark::Cell(cell, CHOSEN));
                scene.draw_marks(list, decision.marks.iter().chain(&chosen));
                panel.lines.push(Line::left(&format!("{} at {}", decision.function, decision.place), Colour::MUTED));
                panel.lines.push(Line::left(
                    &format!("chose in tick {} (filled cell): {}", decision.tick, decision.choice),
                    CHOSEN,
                ));
                panel.lines.push(Line::left("after reading (outlined cells):", READ));
                panel.lines.extend(listed(
                    decision.observations.iter().map(|seen| format!("{}: {}", seen.question, seen.answer)),
                ));
            }
            Ok(None) => panel.lines.push(Line::left("It has made no recent decision.", Colour::MUTED)),
            Err(fault) => panel.lines.extend(Line::of_fault(fault, list.width)),
        }
        cell.into_iter().for_each(|cell| list.outline(layout.rect(cell).grown(4), Colour::WHITE));
        panel.draw(list, away_from(cell, &layout, list));
    }

    fn draw_divergence(&self, Divergence { old, images, differences }: &Divergence, list: &mut DrawList) {
        let layout = Layout::of(self.play.game().setup());
        if let Some(images) = images.as_ref().filter(|_| old.state().shape == self.play.game().state().shape) {
            let was_here = |cell: Cell| differences.iter().any(|difference| difference.cells[0] == Some(cell));
            Scene::still(old.runtime(), old.world(), images)
                .draw_shadows(list, &layout, |entity| was_here(entity.cell));
        }
        // In real time the two are only pixels apart, so a line shows where each is headed.
        for Difference { cells, headings, .. } in differences {
            for (side, colour, margin, thickness) in [(0, Colour::WHITE, 9, 1), (1, CHOSEN, 4, 3)] {
                let Some(rect) = cells[side].map(|cell| layout.rect(cell)) else { continue };
                (0..thickness).for_each(|by| list.outline(rect.grown(margin + by), colour));
                if let Some((dx, dy)) = headings[side].map(Way::delta) {
                    let (reach, (x, y)) = (rect.width / 2 + margin + 12, rect.centre());
                    let line = Rect::around(
                        (x + dx * reach, y + dy * reach),
                        thickness.max(24 * dx.abs()),
                        thickness.max(24 * dy.abs()),
                    );
                    list.fill(line, colour);
                }
            }
        }
        let mut panel = Panel::new(CHOSEN);
        panel.lines.push(Line::left(&format!("The new rules first differ at tick {}.", self.play.tick()), CHOSEN));
        panel.lines.push(Line::left("Thin boxes and lines are the old game, and thick ones the new.", Colour::MUTED));
        panel.lines.extend(listed(differences.iter().map(ToString::to_string)));
        let hints = [(Command::Forward, "follow the recorded keys"), (Command::Pause, "play on from here")];
        panel.lines.push(Line::left(&self.bindings.hints(&hints), Colour::MUTED));
        let first = differences.iter().find_map(|difference| difference.cells[1].or(difference.cells[0]));
        panel.draw(list, away_from(first, &layout, list));
    }
}

/// The end of the window where a panel does not cover the cell.
fn away_from(cell: Option<Cell>, layout: &Layout, list: &DrawList) -> f64 {
    if cell.is_some_and(|cell| layout.rect(cell).y > list.height / 2) { 0.0 } else { 0.96 }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> Vec<Line> {
    let more = (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    items.take(MOST_LISTED).chain(more).map(|item| Line::left(&format!(" {item}"), Colour::WHITE)).collect()
}

fn join<'a>(keys: impl Iterator<Item = &'a Key>, between: &str) -> String {
    keys.map(Key::to_string).collect::<Vec<_>>().join(between)
}
