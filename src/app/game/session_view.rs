//! Reads a session without changing it: sums up its `Status`, draws it, and finds what is under the mouse.

use super::draw::{
    Animator, GameViewport, HitAreas, KeyHintLine, Overlay, PausePanel, Timeline, draw_badges, draw_ending,
    draw_error_buttons, draw_start_prompt, ending_remarks, status_words,
};
use super::hints::{HintFinder, draw_hint, takes_hints};
use super::input::{PlayerInput, pause_focus_keys};
use super::inspect::Inspector;
use super::loader::Loader;
use super::rewind::{Comparison, Rewinder};
use super::save::Progress;
use super::state::{Driver, ErrorPanel, Pace, Pause, Status};
use crate::app::input::InputDevice;
use crate::app::screen::AppContext;
use crate::app::widgets::{Hotspots, KeyNames, key_name};
use crate::game::{Game, Output};
use crate::pack::Clock;
use crate::play::Play;
use crate::source::{printable, printable_lines};
use crate::view::{DrawList, OfferPanel, PanelPlacer, PlacedBoard, Rect, Scene};
use crate::world::Outcome;

/// Read-only access to a session's components. Drawing and clicks use the same methods, so they cannot disagree.
pub struct SessionView<'a> {
    pub play: &'a Play,
    pub is_playtest: bool,
    pub device: InputDevice,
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
    pub hit_areas: HitAreas,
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
            is_exported: game.rules().is_exported,
            is_touch: self.device == InputDevice::Touch,
            has_levels,
            has_next_level: has_won_level && self.loader.has_level_after(game.setup()),
            has_won_last_level: has_won_level && game.level() == game.setup().level_count(),
            pause,
            awaits_first_input: self.pace.awaits_first_input(),
            is_covered: self.pace.is_covered(),
            is_inspecting: self.inspector.has_panel(),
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
        let mut overlay = Overlay {
            list: &mut list,
            scene: &scene,
            placer: scene.panel_placer(),
            keys: KeyNames { bindings: self.input.bindings(), device: context.device },
            mouse: context.mouse,
            hotspots: Hotspots::default(),
            panel: None,
        };
        // A pop-up takes the place of everything that the engine draws over the game.
        if !status.is_covered {
            self.draw_overlay(&mut overlay, status, context);
        }
        let Overlay { hotspots, panel, .. } = overlay;
        DrawnFrame { list, hit_areas: HitAreas { hotspots, panel, drawn_for: Some(*status) }, scripts }
    }

    /// Draws first what must not move, so that the later panels can make way for it.
    fn draw_overlay(&self, overlay: &mut Overlay, status: &Status, context: &AppContext) {
        let (game, scene) = (self.play.game(), overlay.scene);
        if let Some(timeline) = self.place_timeline(&mut overlay.placer) {
            let accent = overlay.accent();
            overlay.hotspots.extend(timeline.draw(overlay.list, self.play.tick(), accent));
        }
        if status.is_touch
            && self.errors.stops_the_game()
            && let Some((_, error_area)) = self.errors.lay_out(overlay.list, status)
        {
            draw_error_buttons(overlay, status, error_area);
        }
        let status_words = status_words(status, self.pace, game.state().tick);
        if scene.frame.footer.is_empty() {
            draw_badges(overlay, &status_words, self.viewport.is_zoomed());
        }
        self.inspector.draw_log(overlay);
        let footer = self.draw_panels(overlay, status, context);
        if !footer.is_empty() {
            if game.rules().presentation.window.hud_over_board == Some(true) {
                overlay.list.fill(footer, overlay.list.background);
            }
            let line = KeyHintLine {
                game,
                status: *status,
                keys: overlay.keys,
                best: self.progress.best(),
                status_words,
                pause_focus_key: self.pause_focus_key(overlay.keys),
                is_zoomed: self.viewport.is_zoomed(),
                cell_pixels: scene.board.cell_size(),
            };
            overlay.hotspots.extend(line.hints().draw_in(
                overlay.list,
                overlay.placer.beside_hud(footer),
                overlay.mouse,
            ));
        }
        if !overlay.panel.zip(overlay.mouse).is_some_and(|(panel, mouse)| panel.contains(mouse)) {
            scene.draw_tooltip(overlay.list);
        }
    }

    /// Draws the one panel or banner that matters most, and any hint. Returns the part of the footer that is left.
    fn draw_panels(&self, overlay: &mut Overlay, status: &Status, context: &AppContext) -> Rect {
        let (scene, banner) = (overlay.scene, self.animator.banner(status.pause));
        let mut footer = scene.frame.footer;
        if status.is_inspecting {
            self.inspector.draw_panel(overlay, self.play.game());
            return footer;
        }
        if status.shows_ending {
            return draw_ending(overlay, status, &ending_remarks(self.play, status, self.progress, &scene.records));
        }
        if self.rewinder.is_slow() {
            let tick = self.play.rebuilt_up_to().filter(|_| !status.is_exported);
            let rebuilding = tick.map(|tick| format!("Rebuilding tick {tick}…"));
            overlay.draw_progress(rebuilding.as_deref().unwrap_or("Winding…"));
        } else if let Some(tick) = self.comparison.tick() {
            overlay.draw_progress(&format!("Comparing tick {tick}…"));
        } else if self.shows_pause_panel() {
            let (best, focused) = (self.progress.best(), self.pace.focused_button());
            PausePanel { status: *status, best, is_muted: context.preferences.muted, focused }.draw(overlay);
        } else if status.awaits_first_input {
            draw_start_prompt(overlay);
        } else if !banner.is_empty() {
            footer = scene.draw_banner(overlay.list, &printable_lines(banner, 200), &mut overlay.placer).footer;
        } else if let Some(panel) = self.offer_panel(scene) {
            overlay.placer.reserve(panel.area());
            panel.draw(overlay.list);
        }
        if takes_hints(status) {
            draw_hint(overlay, self.hints, self.play.game());
        }
        footer
    }

    pub fn shows_pause_panel(&self) -> bool {
        let status = self.status();
        let is_waiting = self.rewinder.is_slow() || self.comparison.tick().is_some();
        let is_hidden = status.is_covered || status.is_inspecting || status.shows_ending || is_waiting;
        status.pause == Pause::Requested && !is_hidden
    }

    /// The name of the key that moves the pause panel's focus, while that panel shows.
    fn pause_focus_key(&self, names: KeyNames) -> Option<String> {
        if !self.shows_pause_panel() {
            return None;
        }
        pause_focus_keys(self.play.game().rules(), names.bindings)
            .iter()
            .find_map(|press| key_name(&press.key, names.device))
    }

    fn shown(&self) -> &Game {
        self.animator.shown(self.play.game())
    }

    pub fn layout(&self) -> PlacedBoard {
        self.viewport.layout(self.shown(), self.status().glide)
    }

    /// The timeline, which shows while the game is stopped or being wound.
    pub fn timeline(&self) -> Option<Timeline> {
        self.place_timeline(&mut self.viewport.scene(self.shown(), 1.0).panel_placer())
    }

    fn place_timeline(&self, placer: &mut PanelPlacer) -> Option<Timeline> {
        let (status, frame) = (self.status(), self.viewport.frame());
        if !status.is_stopped && status.winding.is_none() {
            return None;
        }
        // A screen without key hints has no keys to step with, so its timeline has buttons for that.
        Timeline::new(self.play.range(), frame.footer.is_empty(), frame.stage, placer)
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
