//! Draws a session: the game, and over it banners, the end screen, prints and errors.

use super::{GLIDE_FRAMES, Pause, Session};
use crate::pack::{Align, Colour, Command, Diagnostic, printable};
use crate::view::{DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Line, Panel, Rect, Scene};

const PRINTED: Colour = Colour::hex(0x7dff8a);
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

    /// What scripts printed, as part of the debug overlay.
    fn draw_log(&self, list: &mut DrawList) {
        let bottom = list.height - self.play.game().rules().presentation.window.bottom.max(GLYPH_HEIGHT + 2);
        for (row, line) in (1..).zip(self.log.iter().rev()).filter(|_| self.shows_debug) {
            let (y, line) = (bottom - row * GLYPH_HEIGHT, printable(line, (list.width / GLYPH_WIDTH) as usize));
            list.fill(
                Rect::new(0, y, line.chars().count() as i32 * GLYPH_WIDTH + 4, GLYPH_HEIGHT),
                Colour::BLACK.faded(0.8),
            );
            list.text((2, y), Align::Left, 1, PRINTED, &line);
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
}
