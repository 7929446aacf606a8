//! Draws a session: the game, and over it the hints, the timeline, banners and the end screen.

use super::cell_inspection::draw_cell_inspection;
use super::cursor::highlight;
use super::overlays::TickPanel;
use super::pace::Pause;
use super::session::Session;
use crate::app::context::AppContext;
use crate::app::widgets::{Timeline, draw_banner};
use crate::pack::{Colour, Command, GLYPH_HEIGHT};
use crate::play::BestResult;
use crate::source::{printable, printable_lines};
use crate::view::{DrawList, Layout, Line, Scene};

impl Session {
    pub fn title(&self) -> String {
        let game = self.game();
        let state = if self.faults.is_any() {
            ", error".to_owned()
        } else if game.is_over() {
            format!(", {}", game.state().outcome().name())
        } else if self.is_stopped() {
            ", paused".to_owned()
        } else {
            String::new()
        };
        let level = if game.setup().levels() > 1 { format!("level {}, ", game.level()) } else { String::new() };
        format!("{} ({level}seed {}{state}) - Gridling", printable(&game.rules().title, 80), self.play.seed)
    }

    /// `held` is the command for moving through time whose key is down.
    pub fn draw(&mut self, held: Option<Command>, context: &AppContext) -> DrawList {
        let marks = self.game().probe.all_marks();
        let shown = self.shown();
        let scene = Scene {
            clock: if self.is_real_time() { shown.state().tick } else { self.pace.frames() },
            log_scroll: self.viewer.log_scroll,
            debug: if self.overlays.shows_debug { Some(&marks) } else { None },
            known_fault: self.faults.of_drawing(),
            ..Scene::new(shown, &self.assets.scenery, &self.viewer.camera, self.glide(held))
        };
        let (mut list, output) = scene.draw();
        self.draw_cursor(&mut list, scene.layout);
        let window = &self.game().rules().presentation.window;
        self.hints(held).draw(&mut list, window.height - GLYPH_HEIGHT - 1);
        if let Some(timeline) = self.timeline(held) {
            timeline.draw(&mut list, self.play.tick(), window.accent);
        }
        self.overlays.draw_log(&mut list, window);
        match &self.overlays.panel {
            _ if self.pace.is_covered => {}
            Some(TickPanel::Inspection(inspection)) => inspection.draw(self.game(), &scene, &mut list),
            Some(TickPanel::Cell(cell)) => draw_cell_inspection(*cell, self.game(), scene.layout, &mut list),
            Some(TickPanel::Divergence(divergence)) => divergence.draw(&scene, &self.assets.bindings, &mut list),
            None => self.draw_ending_or_banner(&scene, &mut list),
        }
        if let Err(fault) = output.result
            && self.faults.of_drawing().is_none()
        {
            self.faults.failed_to_draw(fault, context);
            self.pace.pause = Pause::Quiet;
        }
        self.overlays.print(output.printed, context);
        list
    }

    pub fn glide(&self, held: Option<Command>) -> f64 {
        let is_running = !self.is_stopped() && !self.pace.is_holding() && !self.game().is_over() && held.is_none();
        let between_ticks = self.pace.slow_tick_progress(self.game().rules());
        between_ticks.filter(|_| is_running).unwrap_or(self.pace.glide_progress())
    }

    fn draw_cursor(&self, list: &mut DrawList, layout: Layout) {
        let rules = self.game().rules();
        if !rules.has_pointer() || !self.takes_actions() {
            return;
        }
        let window = &rules.presentation.window;
        if let Some(cell) = self.cursor.shown_cell(self.shape()) {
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

    fn draw_ending_or_banner(&self, scene: &Scene, list: &mut DrawList) {
        let window = &self.game().rules().presentation.window;
        if self.travel.is_taking_long() {
            draw_banner(list, window, &self.travel_banner());
        } else if let Some(mut panel) = scene.ending_panel().filter(|_| self.pace.may_show_ending()) {
            if self.is_new_best {
                panel.lines.push(Line::centred("* A new best result *", panel.border));
            } else if self.driver.is_person() && self.play.was_edited() && BestResult::of(self.game()).is_some() {
                panel.lines.push(Line::centred("Rules edited: no best result", Colour::MUTED));
            }
            panel.lines.extend([Line::gap(), Line::centred(&self.ending_hints().line(), Colour::MUTED)]);
            panel.draw(list, scene.place_for_ending());
        } else if let Some(rerun) = &self.overlays.comparison {
            draw_banner(list, window, &format!("COMPARING TICK {}", rerun.new.tick()));
        } else if !self.pace.banner().is_empty() {
            draw_banner(list, window, &printable_lines(self.pace.banner(), 200));
        } else if let Some(panel) = self.offer_panel(scene) {
            panel.draw(list);
        }
    }
}
