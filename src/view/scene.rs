//! One moment of a game as a draw list.

use super::camera::{Camera, followed};
use super::layout::Layout;
use super::list::DrawList;
use super::offer::OfferPanel;
use super::panel::{Line, Panel};
use super::scenery::Scenery;
use crate::game::{Game, Onlooker, Output};
use crate::pack::EventId;
use crate::script::Mark;
use crate::source::Diagnostic;
use crate::world::Presence;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub game: &'a Game,
    pub scenery: &'a Scenery,
    pub layout: Layout,
    /// Drives the animations, in sixtieths of a second.
    pub clock: u64,
    /// How far the latest turn's moves have got, from 0 to 1.
    pub glide: f64,
    /// How many lines back from their ends the logs are.
    pub log_scroll: usize,
    /// Switches the debug overlay on, and adds these marks to it.
    pub debug: Option<&'a [Mark]>,
    /// A fault from drawing an earlier frame, which keeps the scripts from being asked again.
    pub known_fault: Option<&'a Diagnostic>,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, scenery: &'a Scenery, camera: &Camera, glide: f64) -> Scene<'a> {
        let layout = camera.layout(game, scenery, glide);
        Scene { game, scenery, layout, clock: game.state().tick, glide, log_scroll: 0, debug: None, known_fault: None }
    }

    pub fn still(game: &'a Game, scenery: &'a Scenery) -> Scene<'a> {
        Scene::new(game, scenery, &Camera::default(), 1.0)
    }

    /// Draws all that it can. The output has the first fault of a script that picks a look, a HUD text or marks.
    pub fn draw(&self) -> (DrawList, Output<()>) {
        let window = &self.game.rules().presentation.window;
        let mut list = DrawList::new(window.width, window.height, window.background, &self.scenery.images.font);
        list.density = self.scenery.density;
        let output = self.game.with_onlooker(|onlooker| {
            let mut scripts = DrawingScripts { onlooker, fault: self.known_fault.cloned() };
            self.draw_board(&mut list, &mut scripts);
            self.draw_hud(&mut list, &mut scripts);
            if let Some(marks) = self.debug {
                self.draw_marks(&mut list, scripts.run(Onlooker::marks).iter().chain(marks));
            }
            scripts.fault.map_or(Ok(()), Err)
        });
        (list, output)
    }

    /// The heading and reason of a game that has ended.
    pub fn ending_panel(&self) -> Option<Panel> {
        let ending = self.game.state().ending.as_ref()?;
        let presentation = &self.game.rules().presentation;
        let heading = &presentation.events[EventId::of_ending(ending.outcome)].banner;
        let mut panel = Panel::new(presentation.window.accent);
        panel.lines.push(Line::heading(heading, presentation.window.accent));
        panel.lines.push(Line::centred(&ending.reason, presentation.window.text));
        Some(panel)
    }

    /// The middle of the window, unless that would hide how a player's game ended.
    pub fn place_for_ending(&self) -> f64 {
        let rules = self.game.rules();
        let players = rules.kinds.steered_by(|_| true);
        let is_in_middle = |y: i32| (y - rules.presentation.window.height / 2).abs() < 72;
        let is_hidden = self
            .game
            .world()
            .entities_of(players, Presence::OnBoard)
            .any(|player| is_in_middle(self.layout.rect(player.cell).centre().1));
        if is_hidden { 0.15 } else { 0.5 }
    }

    /// The list that the game waits at, away from what the view follows.
    pub fn offer_panel(&self, selected: usize) -> Option<OfferPanel> {
        let window = &self.game.rules().presentation.window;
        let subject = followed(self.game).map(|entity| self.layout.rect(entity.cell));
        Some(OfferPanel::new(self.game.offer()?, selected, window, subject))
    }

    /// The scene with its ending or its offer, as `run` and `replay` picture it.
    pub fn picture(&self) -> Output<DrawList> {
        let (mut list, output) = self.draw();
        if let Some(panel) = self.ending_panel() {
            panel.draw(&mut list, self.place_for_ending());
        }
        if let Some(panel) = self.offer_panel(0) {
            panel.draw(&mut list);
        }
        output.map(|()| list)
    }
}

/// After one fault no more scripts run for the picture, since each could take its full time to fail.
pub(super) struct DrawingScripts<'a> {
    onlooker: Onlooker<'a>,
    fault: Option<Diagnostic>,
}

impl<'a> DrawingScripts<'a> {
    pub fn keep_fault(&mut self, drawn: Result<(), Diagnostic>) {
        if let Err(fault) = drawn {
            self.fault.get_or_insert(fault);
        }
    }

    /// Gives the default in place of a fault.
    pub fn run<T: Default>(&mut self, ask: impl FnOnce(Onlooker<'a>) -> Result<T, Diagnostic>) -> T {
        if self.fault.is_some() {
            return T::default();
        }
        ask(self.onlooker).unwrap_or_else(|fault| {
            self.fault = Some(fault);
            T::default()
        })
    }
}
