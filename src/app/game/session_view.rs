//! Reads a session without changing it: sums up its `Status`, draws it, and finds what is under the mouse.

use super::draw::{
    Animator, GameViewport, HitAreas, KeyHintLine, Overlay, PauseMenu, Timeline, draw_badges, draw_ending,
    draw_error_buttons, draw_start_prompt, ending_remarks, footer_height, status_words,
};
use super::hints::{HintFinder, draw_hint_marks, draw_hint_text, takes_hints};
use super::input::{PlayerInput, inspect_key};
use super::inspect::Inspector;
use super::loader::Loader;
use super::rewind::{Comparison, Rewinder};
use super::save::Progress;
use super::screens::{ScreenQueue, passing_instruction};
use super::state::{Driver, ErrorPanel, Pace, Pause, Status};
use crate::app::input::InputDevice;
use crate::app::screen::AppContext;
use crate::app::widgets::{Hotspots, KeyNames};
use crate::game::{Game, Output};
use crate::pack::{Clock, PackScreen};
use crate::play::Play;
use crate::source::{printable, printable_lines};
use crate::view::{
    DrawList, OfferPanel, PanelPlacer, PlacedBoard, Rect, Scene, ScreenLayout, ScreenPainter, ScreenRequest,
};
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
    pub screens: &'a ScreenQueue,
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
            has_par: game.has_par(),
            has_won_last_level: has_won_level && game.level() == game.setup().level_count(),
            pause,
            awaits_first_input: self.pace.awaits_first_input(),
            is_covered: self.pace.is_covered(),
            is_inspecting: self.inspector.has_panel(),
            is_stopped,
            is_holding: self.animator.is_holding(),
            is_seeking: self.rewinder.is_seeking(),
            winding,
            shows_pack_screen: self.pack_screen().is_some(),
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
        if let Some((screen, age)) = self.pack_screen() {
            return self.draw_pack_screen(screen, age, &scene);
        }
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
            self.draw_overlay(&mut overlay, status);
        }
        let Overlay { hotspots, panel, .. } = overlay;
        DrawnFrame { list, hit_areas: HitAreas { hotspots, panel, drawn_for: Some(*status) }, scripts }
    }

    /// The pack's screen that is in front of the game, and its age in frames.
    pub fn pack_screen(&self) -> Option<(&PackScreen, u32)> {
        self.screens.shown(self.play.game(), self.pace.pause())
    }

    /// Whether the prompt for initials has yet to open. Until it has, no press may restart or leave the game.
    pub fn awaits_initials(&self) -> bool {
        self.progress.scoreboard.awaits_prompt()
    }

    fn draw_pack_screen(&self, screen: &PackScreen, age: u32, scene: &Scene) -> DrawnFrame {
        let Scene { present: game, assets, records, earlier_error, reduce_motion, .. } = *scene;
        let (surface, instruction) = (scene.frame.surface(), passing_instruction(self.device));
        let request =
            ScreenRequest { screen, game, assets, surface, records, age: Some(age), instruction, earlier_error };
        let (layout, scripts) = ScreenLayout::new(&request);
        let painter = ScreenPainter { request, layout, reduce_motion, can_be_passed: self.screens.can_be_passed() };
        // A look that fails under the screen fails again after it, and is reported then.
        let list = painter.draw(|list| _ = scene.draw_board(list));
        DrawnFrame { list, hit_areas: HitAreas::default(), scripts }
    }

    /// Places first what must not move, so that the later panels can make way for it.
    fn draw_overlay(&self, overlay: &mut Overlay, status: &Status) {
        let (game, scene) = (self.play.game(), overlay.scene);
        let timeline = self.place_timeline(scene, &mut overlay.placer);
        if status.is_touch
            && self.errors.stops_the_game()
            && let Some((_, error_area)) = self.errors.lay_out(overlay.list, status)
        {
            draw_error_buttons(overlay, status, error_area);
        }
        let status_words = status_words(status, self.pace, game.state().tick);
        if status.is_touch {
            let has_back_button = status.pause == Pause::Quiet && !status.shows_ending && !self.errors.stops_the_game();
            draw_badges(overlay, &status_words, self.viewport.is_zoomed(), has_back_button);
        }
        self.inspector.draw_log(overlay);
        let footer = self.draw_panels(overlay, status);
        let mut hints_area = overlay.placer.beside_hud(footer);
        if !status.is_touch && game.rules().presentation.window.hud_over_board == Some(true) {
            overlay.list.fill(footer, overlay.list.background);
        }
        if let Some(timeline) = timeline.filter(|_| status.is_touch || !footer.is_empty()) {
            let accent = overlay.accent();
            overlay.hotspots.extend(timeline.draw(overlay.list, self.play.tick(), accent));
            hints_area.cut_left((timeline.area().right() - hints_area.x).max(0));
        }
        if !status.is_touch && !footer.is_empty() {
            let line = KeyHintLine {
                game,
                status: *status,
                keys: overlay.keys,
                best: self.progress.best(),
                status_words,
                shows_pause_menu: self.shows_pause_menu(),
                inspect_key: inspect_key(self.input.bindings()),
                is_zoomed: self.viewport.is_zoomed(),
                cell_pixels: scene.board.cell_size(),
            };
            overlay.hotspots.extend(line.hints().draw_in(overlay.list, hints_area, overlay.mouse));
        }
        if !overlay.panel.zip(overlay.mouse).is_some_and(|(panel, mouse)| panel.contains(mouse)) {
            scene.draw_tooltip(overlay.list);
        }
    }

    /// Draws the one panel or banner that matters most, and any hint. Returns the part of the footer that is left.
    fn draw_panels(&self, overlay: &mut Overlay, status: &Status) -> Rect {
        let (scene, banner) = (overlay.scene, self.animator.banner(status.pause));
        let mut footer = scene.frame.footer;
        if status.is_inspecting {
            self.inspector.draw_panel(overlay, self.play.game());
            return footer;
        }
        if self.screens.is_busy() && status.pause == Pause::None && status.is_over {
            // The pack's own screens come before the end screen.
            return footer;
        }
        if status.shows_ending {
            return draw_ending(overlay, status, &ending_remarks(self.play, status, self.progress, &scene.records));
        }
        // A hint is about the board at the end of the turn, so it waits until that board is on screen.
        let shows_hint = takes_hints(status) && !self.animator.is_mid_turn() && !self.animator.is_frozen();
        let marked = if shows_hint { draw_hint_marks(overlay, self.hints, self.play.game()) } else { Vec::new() };
        if self.rewinder.is_slow() {
            let tick = self.play.rebuilt_up_to().filter(|_| self.inspector.shows_debug());
            let rebuilding = tick.map(|tick| format!("Rebuilding tick {tick}…"));
            overlay.draw_progress(rebuilding.as_deref().unwrap_or("Winding…"));
        } else if let Some(tick) = self.comparison.tick() {
            overlay.draw_progress(&format!("Comparing tick {tick}…"));
        } else if self.shows_pause_menu() {
            let (best, focused) = (self.progress.best(), self.pace.focused_button());
            PauseMenu { status: *status, best, focused }.draw(overlay);
        } else if status.awaits_first_input {
            draw_start_prompt(overlay);
        } else if !banner.is_empty() {
            footer = scene.draw_banner(overlay.list, &printable_lines(banner, 200), &mut overlay.placer).footer;
        } else if let Some(panel) = self.offer_panel(scene) {
            overlay.placer.reserve(panel.area());
            panel.draw(overlay.list);
        }
        if shows_hint {
            draw_hint_text(overlay, self.hints, self.play.game(), &marked);
        }
        footer
    }

    pub fn shows_pause_menu(&self) -> bool {
        let status = self.status();
        let is_waiting = self.rewinder.is_slow() || self.comparison.tick().is_some();
        let is_hidden = status.is_covered || status.is_inspecting || status.shows_ending || is_waiting;
        status.pause == Pause::Requested && !is_hidden
    }

    /// Whether the menu key leaves the game at once. It does if there is no play to interrupt, and in a replay or a
    /// playtest, which the player expects to get out of as from a dialog.
    pub fn menu_key_leaves(&self) -> bool {
        let status = self.status();
        let has_ended = status.shows_ending || status.is_over && status.pause == Pause::None;
        let is_visit = (status.is_replay || status.is_playtest) && !self.shows_pause_menu();
        has_ended || is_visit || self.errors.stops_the_game()
    }

    /// The height to keep free under the game. A touch screen has no key hints, and needs it only for the timeline.
    pub fn footer_height(&self) -> i32 {
        let has_touch_timeline = self.device == InputDevice::Touch && self.pace.pause() == Pause::Quiet;
        if has_touch_timeline { Timeline::HEIGHT_FOR_TOUCH } else { footer_height(self.device) }
    }

    fn shown(&self) -> &Game {
        self.animator.shown(self.play.game())
    }

    pub fn layout(&self) -> PlacedBoard {
        self.viewport.layout(self.shown(), self.status().glide)
    }

    /// The timeline, which shows while the game is being wound, or is stopped without the pause menu.
    pub fn timeline(&self) -> Option<Timeline> {
        let scene = self.viewport.scene(self.shown(), 1.0);
        self.place_timeline(&scene, &mut scene.panel_placer())
    }

    fn place_timeline(&self, scene: &Scene, placer: &mut PanelPlacer) -> Option<Timeline> {
        let (status, ticks) = (self.status(), self.play.range());
        if status.is_touch {
            let is_shown = status.pause == Pause::Quiet || self.errors.stops_the_game();
            return if is_shown { Timeline::with_buttons(ticks, scene, placer) } else { None };
        }
        let is_stopped = status.is_stopped && status.pause != Pause::Unfocused && !self.shows_pause_menu();
        let footer = placer.beside_hud(scene.frame.footer);
        if is_stopped || status.winding.is_some() { Timeline::in_footer(ticks, footer) } else { None }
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

    /// The window's title, such as "Crates (level 3, paused)". It has the seed only while the debug overlay is on.
    pub fn title(&self) -> String {
        let game = self.play.game();
        let mut details = Vec::new();
        if let Some(level) = game.named_level() {
            details.push(format!("level {level}"));
        }
        // The level is enough to identify a puzzle, unless chance has a part in it.
        let seed_matters = game.rules().map.levels.is_none() || self.play.has_drawn_random_numbers();
        if seed_matters && self.inspector.shows_debug() {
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
