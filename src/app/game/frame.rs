//! Draws one frame of a session: the game, and over it the key hints, timeline, panels, banners and end screen.

use super::draw::{Animator, GameView, HintLine, ending_hints, ending_remarks};
use super::hints::{HintFinder, draw_hint, takes_hints};
use super::input::PlayerInput;
use super::inspect::Inspector;
use super::loader::Loader;
use super::rewind::{Comparison, Rewinder};
use super::save::Progress;
use super::state::{ErrorPanel, Pace, Status};
use crate::app::screen::AppContext;
use crate::app::widgets::{Hotspots, Timeline};
use crate::game::{Game, Output};
use crate::pack::GLYPH_HEIGHT;
use crate::play::Play;
use crate::source::{printable, printable_lines};
use crate::view::{BoardLayout, DrawList, OfferPanel, Scene, text_width};

/// Read-only access to a session's components. Drawing and clicks use the same methods, so they cannot disagree.
pub struct Frame<'a> {
    pub play: &'a Play,
    pub status: Status,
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
    pub view: &'a GameView,
}

pub struct DrawnFrame {
    pub list: DrawList,
    /// The key hints that can be clicked.
    pub hotspots: Hotspots,
    /// How far the game's own texts reach from the middle of the picture.
    pub text_reach: i32,
    /// The first error and the prints of the scripts that drawing has called.
    pub scripts: Output<()>,
}

impl Frame<'_> {
    pub fn draw(&self, context: &AppContext) -> DrawnFrame {
        let (game, shown, status) = (self.play.game(), self.shown(), &self.status);
        let marks = game.probe.all_marks();
        let effects = self.animator.effects();
        let scene = Scene {
            present: if effects.frozen_moment().is_some() { game } else { shown },
            effects: Some(effects),
            reduce_motion: !context.preferences.shake_and_flash,
            records: self.progress.hud_records(self.play, context),
            clock: if status.is_real_time { shown.state().tick } else { self.pace.frames() },
            debug: if self.inspector.shows_debug() { Some(&marks) } else { None },
            earlier_error: self.errors.drawing_error(),
            ..self.view.scene(shown, status.glide)
        };
        let (mut list, scripts) = scene.draw();
        let text_reach = list.text_extent();
        self.input.draw(&mut list, game, status, scene.layout, context.mouse);
        let window = &game.rules().presentation.window;
        let bottom = (window.width / 2, window.height - GLYPH_HEIGHT - 1);
        let mut hotspots = self.hint_line(scene.layout).hints().draw(&mut list, bottom, context.mouse);
        if let Some(timeline) = self.timeline() {
            timeline.draw(&mut list, self.play.tick(), window.accent);
        }
        self.inspector.draw_log(&mut list, window);
        if status.is_covered {
            // A pop-up takes the place of the panels.
        } else if self.inspector.has_panel() {
            self.inspector.draw_panel(&mut list, &scene, game, self.input.bindings());
        } else if status.shows_ending {
            hotspots.0.extend(self.draw_ending(&mut list, &scene, context).0);
        } else {
            self.draw_banner_or_offer(&mut list, &scene);
            if takes_hints(status) {
                draw_hint(&mut list, self.hints, game, self.input.bindings(), scene.layout);
            }
        }
        DrawnFrame { list, hotspots, text_reach, scripts }
    }

    fn shown(&self) -> &Game {
        self.animator.shown(self.play.game())
    }

    pub fn layout(&self) -> BoardLayout {
        self.view.layout(self.shown(), self.status.glide)
    }

    fn hint_line(&self, layout: BoardLayout) -> HintLine<'_> {
        HintLine {
            game: self.play.game(),
            status: self.status,
            bindings: self.input.bindings(),
            best: self.progress.best(),
            speed_label: self.pace.speed_label(),
            is_zoomed: self.view.is_zoomed(),
            cell_pixels: layout.cell_size,
        }
    }

    /// The timeline, which shows while the game is stopped or being wound.
    pub fn timeline(&self) -> Option<Timeline> {
        if !self.status.is_stopped && self.status.winding.is_none() {
            return None;
        }
        Timeline::new(&self.play.game().rules().presentation.window, self.play.range())
    }

    fn draw_ending(&self, list: &mut DrawList, scene: &Scene, context: &AppContext) -> Hotspots {
        let hints = ending_hints(&self.status, self.input.bindings());
        let remarks = ending_remarks(self.play, &self.status, self.progress, &scene.records);
        let footer = scene.draw_end_screen(list, &remarks, text_width(&hints.line(), 1));
        footer.map(|position| hints.draw(list, position, context.mouse)).unwrap_or_default()
    }

    fn draw_banner_or_offer(&self, list: &mut DrawList, scene: &Scene) {
        let banner = self.animator.banner(self.status.pause);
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
        if self.animator.is_mid_turn() || self.status.is_holding {
            return None;
        }
        scene.offer_panel(self.input.selected_option())
    }

    /// The index of the option at `point`, if the player can answer an offer now.
    pub fn option_at(&self, point: (i32, i32)) -> Option<usize> {
        if !self.status.can_answer_offer() {
            return None;
        }
        self.offer_panel(&self.view.scene(self.shown(), 1.0))?.option_at(point)
    }

    /// The width of the picture's middle that is in use. `None` while a panel or HUD item may take up all of it.
    pub fn width_in_use(&self) -> Option<i32> {
        if self.status.is_covered || self.status.has_offer || !self.errors.is_empty() || self.inspector.has_panel() {
            return None;
        }
        self.view.width_in_use(self.shown(), self.status.glide)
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
        } else if self.status.is_stopped {
            details.push("paused".to_owned());
        }
        let title = printable(&game.rules().title, 80);
        if details.is_empty() { title } else { format!("{title} ({})", details.join(", ")) }
    }
}
