//! Draws a session: the game, and over it the hints, the timeline, banners and the end screen.

use super::cell_inspection::draw_cell_inspection;
use super::cursor::highlight;
use super::overlays::TickPanel;
use super::pace::Pause;
use super::session::Session;
use crate::app::screen::AppContext;
use crate::app::widgets::{Hotspots, Timeline};
use crate::pack::{Colour, Command, GLYPH_HEIGHT, HudContent, HudItem};
use crate::play::{BestResult, Unranked};
use crate::source::{printable, printable_lines};
use crate::view::{BoardLayout, DrawList, HudRecords, PanelLine, Scene, text_width};
use crate::world::Outcome;

/// Enough for the panel at a game's end.
const WIDTH_OF_ENDINGS: i32 = 480;

impl Session {
    pub fn title(&self) -> String {
        let game = self.game();
        let mut parts = Vec::new();
        if game.setup().levels() > 1 {
            parts.push(format!("level {}", game.level()));
        }
        // A puzzle is known by its level, unless chance has a part in it.
        if game.rules().map.levels.is_none() || self.play.has_drawn_random_numbers() {
            parts.push(format!("seed {}", self.play.seed));
        }
        if self.faults.is_any() {
            parts.push("error".to_owned());
        } else if game.is_over() {
            parts.push(game.state().outcome().name().to_owned());
        } else if self.is_stopped() {
            parts.push("paused".to_owned());
        }
        let aside = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) };
        format!("{}{aside}", printable(&game.rules().title, 80))
    }

    /// `held` is the command for moving through time whose key is down.
    pub fn draw(&mut self, held: Option<Command>, context: &AppContext) -> DrawList {
        let marks = self.game().probe.all_marks();
        let shown = self.shown();
        let scene = Scene {
            present: if self.effects.kept_moment().is_some() { self.game() } else { shown },
            effects: Some(&self.effects),
            is_calm: !context.preferences.shake_and_flash,
            records: self.records(context),
            clock: if self.is_real_time() { shown.state().tick } else { self.pace.frames() },
            log_scroll: self.viewer.log_scroll,
            debug: if self.overlays.shows_debug { Some(&marks) } else { None },
            known_fault: self.faults.of_drawing(),
            ..Scene::new(shown, &self.assets.render_assets, &self.viewer.camera, self.glide(held))
        };
        let (mut list, output) = scene.draw();
        let reach_of_texts = list.reach_of_texts();
        self.draw_cursor(&mut list, scene.layout, context);
        let window = &self.game().rules().presentation.window;
        let bottom = (window.width / 2, window.height - GLYPH_HEIGHT - 1);
        let mut hotspots = self.hints(held).draw(&mut list, bottom, context.mouse);
        if let Some(timeline) = self.timeline(held) {
            timeline.draw(&mut list, self.play.tick(), window.accent);
        }
        self.overlays.draw_log(&mut list, window);
        match &self.overlays.panel {
            _ if self.pace.is_covered => {}
            Some(TickPanel::Inspection(inspection)) => inspection.draw(&scene, &mut list),
            Some(TickPanel::Cell(cell)) => draw_cell_inspection(*cell, self.game(), scene.layout, &mut list),
            Some(TickPanel::Divergence(divergence)) => divergence.draw(&scene, &self.assets.bindings, &mut list),
            None if self.shows_ending() => hotspots.0.extend(self.draw_ending(&scene, &mut list, context).0),
            None => {
                self.draw_banner_or_offer(&scene, &mut list);
                self.draw_advice(&mut list, scene.layout);
            }
        }
        self.viewer.hotspots = hotspots;
        self.viewer.reach_of_texts = self.viewer.reach_of_texts.max(reach_of_texts);
        if let Err(fault) = output.result
            && self.faults.of_drawing().is_none()
        {
            self.faults.failed_to_draw(fault, context);
            self.pace.pause = Pause::Quiet;
        }
        self.overlays.print(output.printed, context);
        list
    }

    /// Of the board and the HUD's texts, about the picture's middle. `None` while anything wider may be on show.
    pub fn width_in_use(&self) -> Option<i32> {
        let presentation = &self.game().rules().presentation;
        let is_text = |item: &HudItem| matches!(item.content, HudContent::Text(_) | HudContent::Script(_));
        let has_panel = self.pace.is_covered || self.faults.is_any() || self.game().offer().is_some();
        if has_panel || self.overlays.panel.is_some() || !presentation.hud.iter().all(is_text) {
            return None;
        }
        let board = self.layout().board;
        let middle = presentation.window.width / 2;
        let reach = self.viewer.reach_of_texts.max(middle - board.x).max(board.x + board.width - middle);
        Some((2 * reach).max(WIDTH_OF_ENDINGS))
    }

    pub fn glide(&self, held: Option<Command>) -> f64 {
        let is_running = !self.is_stopped() && !self.pace.is_holding() && !self.game().is_over() && held.is_none();
        let between_ticks = self.pace.slow_tick_progress(self.game().rules());
        between_ticks.filter(|_| is_running).unwrap_or(self.pace.glide_progress())
    }

    fn draw_cursor(&self, list: &mut DrawList, layout: BoardLayout, context: &AppContext) {
        let rules = self.game().rules();
        let window = &rules.presentation.window;
        if !rules.has_pointer() || !self.takes_actions() {
            let pointed_at = context.mouse.filter(|_| self.walks_on_a_click()).and_then(|point| layout.cell_at(point));
            if let Some(cell) = pointed_at.filter(|&cell| self.can_walk_to(cell)) {
                highlight(list, cell, layout, window.highlight);
            }
            return;
        }
        if let Some(cell) = self.cursor.shown_cell(self.grid_size()) {
            highlight(list, cell, layout, window.highlight);
        }
        if let Some(cell) = self.gesturing.picked_cell() {
            highlight(list, cell, layout, window.accent);
        }
    }

    /// It shows while the game stands still or is being wound.
    pub fn timeline(&self, held: Option<Command>) -> Option<Timeline> {
        let timeline = Timeline::new(&self.game().rules().presentation.window, self.play.range());
        timeline.filter(|_| self.is_stopped() || held.is_some())
    }

    fn travel_banner(&self) -> String {
        match self.play.rebuilt_up_to() {
            Some(tick) => format!("REBUILDING TICK {tick}"),
            None => "WINDING".to_owned(),
        }
    }

    pub fn shows_ending(&self) -> bool {
        let has_waited = self.pace.may_show_ending();
        let is_on_screen = self.shown().is_over() || self.effects.kept_moment().is_some();
        is_on_screen && has_waited && !self.travel.is_taking_long()
    }

    fn draw_ending(&self, scene: &Scene, list: &mut DrawList, context: &AppContext) -> Hotspots {
        let hints = self.ending_hints();
        let footer = scene.draw_ending(list, &self.remarks_on_ending(&scene.records), text_width(&hints.line(), 1));
        footer.map(|place| hints.draw(list, place, context.mouse)).unwrap_or_default()
    }

    fn remarks_on_ending(&self, records: &HudRecords) -> Vec<PanelLine> {
        let game = self.game();
        let accent = game.rules().presentation.window.accent;
        let mut remarks = Vec::new();
        let result = BestResult::of(game).filter(|_| self.is_kept());
        match (result, &self.best) {
            _ if self.is_duel() => {
                let [won, lost] = [Outcome::Won, Outcome::Lost].map(|outcome| records.rounds_that_were(outcome, game));
                remarks.push(PanelLine::centred(&format!("Rounds: {won} - {lost}"), accent));
            }
            (Some(result), _) if self.is_new_best => {
                remarks.push(PanelLine::centred(&format!("A new best result: {}", result.in_brief()), accent));
            }
            (Some(_), _) if let Some(unranked) = self.play.unranked() => {
                let cause = match unranked {
                    Unranked::RulesEdited if game.rules().is_exported => "Game updated",
                    Unranked::RulesEdited => "Rules edited",
                    Unranked::Hinted => "Hints used",
                    Unranked::LossUndone => "Loss undone",
                    Unranked::NothingPlayed => "No move made",
                };
                remarks.push(PanelLine::centred(&format!("{cause}: no best result"), Colour::MUTED));
            }
            (Some(result), Some(best)) => {
                let comparison = format!("This game: {}. Best: {}", result.in_brief(), best.in_brief());
                remarks.push(PanelLine::centred(&comparison, Colour::MUTED));
            }
            _ => {}
        }
        if self.has_won_last_level() {
            let levels = self.game().setup().levels();
            remarks.push(PanelLine::centred(&format!("That was the last of {levels} levels. Well done!"), accent));
        }
        remarks
    }

    fn draw_banner_or_offer(&self, scene: &Scene, list: &mut DrawList) {
        if self.travel.is_taking_long() {
            scene.draw_banner(list, &self.travel_banner());
        } else if let Some(rerun) = &self.overlays.comparison {
            scene.draw_banner(list, &format!("COMPARING TICK {}", rerun.new.tick()));
        } else if !self.pace.banner().is_empty() {
            scene.draw_banner(list, &printable_lines(self.pace.banner(), 200));
        } else if let Some(panel) = self.offer_panel(scene) {
            panel.draw(list);
        }
    }
}
