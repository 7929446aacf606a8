//! Reads a session without changing it: sums up its `Status`, draws it, and finds what is under the mouse.

use super::draw::{Animator, GameViewport, KeyHintLine, ending_hints, ending_remarks};
use super::hints::{HintFinder, draw_hint, takes_hints};
use super::input::PlayerInput;
use super::inspect::Inspector;
use super::loader::Loader;
use super::rewind::{Comparison, Rewinder};
use super::save::Progress;
use super::state::{Driver, ErrorPanel, Pace, Pause, Status};
use crate::app::screen::AppContext;
use crate::app::widgets::{Hotspots, Timeline};
use crate::game::{Game, Output};
use crate::pack::{Clock, GLYPH_HEIGHT};
use crate::play::Play;
use crate::source::{printable, printable_lines};
use crate::view::{DrawList, OfferPanel, PlacedBoard, Scene, text_width};
use crate::world::Outcome;

/// Read-only access to a session's components. Drawing and clicks use the same methods, so they cannot disagree.
pub struct SessionView<'a> {
    pub play: &'a Play,
    pub is_playtest: bool,
    pub driver: &'a Driver,
    pub pace: &'a Pace,
    pub errors: &'a ErrorPanel,
    pub loader: &'a Loader,
    pub input: &'a PlayerInput,
    pub progress: &'a Progress,
    pub rewinder: &'a Rewinder,
    pub comparison: &'a Comparison,
    pub hints: &'a HintFinder,
    pub inspector: &'a Inspector,
    pub animator: &'a Animator,
    pub viewport: &'a GameViewport,
}

/// One frame's picture, with what the session must remember of drawing it.
pub struct DrawnFrame {
    pub list: DrawList,
    /// The key hints that can be clicked.
    pub hotspots: Hotspots,
    /// The first error and the prints of the scripts that drawing has called.
    pub scripts: Output<()>,
}

impl SessionView<'_> {
    pub fn status(&self) -> Status {
        let (game, pause) = (self.play.game(), self.pace.pause());
        let is_played_by_person = matches!(self.driver, Driver::Person);
        let is_replay = matches!(self.driver, Driver::Replay);
        let has_levels = game.setup().level_count() > 1 && !is_replay && !self.is_playtest;
        let has_won_level = has_levels && game.state().outcome() == Outcome::Won;
        let is_stopped = pause != Pause::None
            || self.pace.is_covered()
            || self.errors.stops_the_game()
            || self.comparison.tick().is_some()
            || self.rewinder.is_seeking();
        let winding = self.rewinder.held_command();
        let is_running = !is_stopped && !self.animator.is_holding() && !game.is_over() && winding.is_none();
        Status {
            is_real_time: game.rules().clock == Clock::RealTime,
            is_over: game.is_over(),
            has_offer: game.offer().is_some(),
            is_played_by_person,
            is_played_by_bot: matches!(self.driver, Driver::Bot(_)),
            is_replay,
            is_duel: is_played_by_person && game.setup().people() > 1,
            is_playtest: self.is_playtest,
            can_edit: self.loader.can_edit(),
            has_levels,
            has_next_level: has_won_level && self.loader.has_level_after(game.setup()),
            has_won_last_level: has_won_level && game.level() == game.setup().level_count(),
            pause,
            awaits_first_input: self.pace.awaits_first_input(),
            is_covered: self.pace.is_covered(),
            is_stopped,
            is_holding: self.animator.is_holding(),
            is_seeking: self.rewinder.is_seeking(),
            winding,
            shows_ending: self.animator.has_shown_ending(game, pause) && !self.rewinder.is_slow(),
            glide: match self.pace.slow_tick_progress(game.rules()) {
                Some(progress) if is_running => progress,
                _ => self.animator.glide_progress(),
            },
        }
    }

    /// Draws the game, and over it the key hints, timeline, panels, banners and end screen.
    pub fn draw(&self, context: &AppContext) -> DrawnFrame {
        let (game, shown, status) = (self.play.game(), self.shown(), &self.status());
        let marks = game.probe.all_marks();
        let effects = self.animator.effects();
        let scene = Scene {
            present: self.animator.shown_in_hud(game),
            effects: Some(effects),
            reduce_motion: !context.preferences.shake_and_flash,
            records: self.progress.hud_records(self.play, context),
            clock: if status.is_real_time { shown.state().tick } else { self.pace.frames() },
            debug: if self.inspector.shows_debug() { Some(&marks) } else { None },
            earlier_error: self.errors.drawing_error(),
            hud_pointer: self.input.hud_pointer(self.viewport),
            ..self.viewport.scene(shown, status.glide)
        };
        let (mut list, scripts) = scene.draw();
        self.input.draw(&mut list, game, status, scene.board, context.mouse);
        let window = &game.rules().presentation.window;
        let bottom = (scene.frame.footer.centre().0, scene.frame.footer.centre().1 - GLYPH_HEIGHT / 2);
        let mut hotspots = self.key_hint_line(scene.board).hints().draw(&mut list, bottom, context.mouse);
        if let Some(timeline) = self.timeline() {
            timeline.draw(&mut list, self.play.tick(), window.accent);
        }
        self.inspector.draw_log(&mut list, window);
        if status.is_covered {
            // A pop-up takes the place of the panels.
        } else if self.inspector.has_panel() {
            self.inspector.draw_panel(&mut list, &scene, game, self.input.bindings());
        } else if status.shows_ending {
            hotspots.0.extend(self.draw_ending(&mut list, &scene, status, context).0);
        } else {
            self.draw_banner_or_offer(&mut list, &scene);
            if takes_hints(status) {
                draw_hint(&mut list, self.hints, game, self.input.bindings(), scene.board);
            }
        }
        if !status.is_covered {
            scene.draw_tooltip(&mut list);
        }
        DrawnFrame { list, hotspots, scripts }
    }

    fn shown(&self) -> &Game {
        self.animator.shown(self.play.game())
    }

    pub fn layout(&self) -> PlacedBoard {
        self.viewport.layout(self.shown(), self.status().glide)
    }

    fn key_hint_line(&self, layout: PlacedBoard) -> KeyHintLine<'_> {
        KeyHintLine {
            game: self.play.game(),
            status: self.status(),
            bindings: self.input.bindings(),
            best: self.progress.best(),
            speed_label: self.pace.speed_label(),
            is_zoomed: self.viewport.is_zoomed(),
            cell_pixels: layout.cell_size(),
        }
    }

    /// The timeline, which shows while the game is stopped or being wound.
    pub fn timeline(&self) -> Option<Timeline> {
        let status = self.status();
        if !status.is_stopped && status.winding.is_none() {
            return None;
        }
        Timeline::new(&self.play.game().rules().presentation.window, self.play.range())
    }

    fn draw_ending(&self, list: &mut DrawList, scene: &Scene, status: &Status, context: &AppContext) -> Hotspots {
        let hints = ending_hints(status, self.input.bindings());
        let remarks = ending_remarks(self.play, status, self.progress, &scene.records);
        let footer = scene.draw_end_screen(list, &remarks, (text_width(&hints.line(), 1), 16));
        footer.map(|area| hints.draw(list, area.centre(), context.mouse)).unwrap_or_default()
    }

    fn draw_banner_or_offer(&self, list: &mut DrawList, scene: &Scene) {
        let banner = self.animator.banner(self.pace.pause());
        if self.rewinder.is_slow() {
            let rebuilding = self.play.rebuilt_up_to().map(|tick| format!("REBUILDING TICK {tick}"));
            scene.draw_banner(list, rebuilding.as_deref().unwrap_or("WINDING"));
        } else if let Some(tick) = self.comparison.tick() {
            scene.draw_banner(list, &format!("COMPARING TICK {tick}"));
        } else if !banner.is_empty() {
            scene.draw_banner(list, &printable_lines(banner, 200));
        } else if let Some(panel) = self.offer_panel(scene) {
            panel.draw(list);
        }
    }

    /// The box with an offer's options, once the screen has reached the end of the turn that made the offer.
    fn offer_panel(&self, scene: &Scene) -> Option<OfferPanel> {
        if self.animator.is_mid_turn() || self.animator.is_holding() {
            return None;
        }
        scene.offer_panel(self.input.selected_option())
    }

    /// The panel of the offer on screen, if the player can answer it now.
    pub fn answerable_offer(&self) -> Option<OfferPanel> {
        if !self.status().can_answer_offer() {
            return None;
        }
        self.offer_panel(&self.viewport.scene(self.shown(), 1.0))
    }

    /// The window's title, such as "Crates (level 3, paused)".
    pub fn title(&self) -> String {
        let game = self.play.game();
        let mut details = Vec::new();
        if game.setup().level_count() > 1 {
            details.push(format!("level {}", game.level()));
        }
        // The level is enough to identify a puzzle, unless chance has a part in it.
        if game.rules().map.levels.is_none() || self.play.has_drawn_random_numbers() {
            details.push(format!("seed {}", self.play.seed));
        }
        if !self.errors.is_empty() {
            details.push("error".to_owned());
        } else if game.is_over() {
            details.push(game.state().outcome().name().to_owned());
        } else if self.status().is_stopped {
            details.push("paused".to_owned());
        }
        let title = printable(&game.rules().title, 80);
        if details.is_empty() { title } else { format!("{title} ({})", details.join(", ")) }
    }
}
