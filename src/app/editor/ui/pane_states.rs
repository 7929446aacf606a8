//! Remembers how the user has left the editor's panes: which tab is open, and how far each pane is scrolled.

use rustc_hash::FxHashMap;

use super::layout::{EditorLayout, TabChoice};
use super::pane::{Item, Pane, PaneId, Tab};
use crate::app::editor::commands::{EditorCommand, LevelCommand};
use crate::app::editor::state::EditorView;
use crate::app::input::{InputDevice, InputEvent};
use crate::app::widgets::{ScrollView, TEXT_SCROLL_STEP};
use crate::edit::{CanvasCommand, Ink};
use crate::view::Rect;

#[derive(Default)]
pub struct PaneStates {
    choice: TabChoice,
    scroll_views: FxHashMap<PaneId, ScrollView>,
    /// The ink at the time of the latest layout. The palette scrolls to the chosen swatch when that changes.
    shown_ink: Option<Ink>,
    /// The level that the list of levels has last scrolled to.
    shown_level: Option<usize>,
}

impl PaneStates {
    pub fn lay_out(&mut self, view: EditorView, bounds: Rect, device: InputDevice) -> EditorLayout {
        let mut layout = EditorLayout::new(view, bounds, device, self.choice);
        let (ink, level) = (view.canvas.ink(), view.document.level());
        let has_new_ink = self.shown_ink.replace(ink).is_some_and(|shown| shown != ink);
        for pane in &mut layout.panes {
            let scroll = self.scroll_views.entry(pane.id).or_default();
            pane.resume_scrolling(*scroll);
            if has_new_ink && let Some(index) = view.palette.index_of(ink) {
                pane.bring_into_view(EditorCommand::ChooseSwatch(index));
            }
            // The page of levels does not follow, because that would scroll its buttons away from under the mouse.
            if pane.id == PaneId::LevelList && self.shown_level.replace(level) != Some(level) {
                pane.bring_into_view(EditorCommand::Level(LevelCommand::Show(level)));
            }
            *scroll = pane.scroll;
        }
        layout
    }

    /// Scrolls a pane or changes the tab. Returns whether the event was for that.
    pub fn handle(&mut self, event: &InputEvent, layout: &EditorLayout, mouse: Option<(i32, i32)>) -> bool {
        let needs_pointer = matches!(event, InputEvent::Wheel(_));
        let is_reached = |pane: &&Pane| !needs_pointer || mouse.is_some_and(|point| pane.area.contains(point));
        for pane in layout.panes.iter().filter(is_reached) {
            if self.scroll_views.entry(pane.id).or_default().handle(event, TEXT_SCROLL_STEP, layout.metrics.device) {
                return true;
            }
        }
        let clicked = match event {
            InputEvent::MouseDown(key, point) if key.is_left_button() => layout.item_at(*point),
            _ => None,
        };
        match clicked {
            Some(&Item::Tab(tab)) => self.choice = TabChoice { tab, is_folded: false },
            Some(Item::Fold) => self.choice.is_folded = !self.choice.is_folded,
            _ => return false,
        }
        true
    }

    /// Turns to the tab that shows what a command does, so that keys and gamepads never need to reach the tabs.
    pub fn show_effect_of(&mut self, command: EditorCommand) {
        match command {
            EditorCommand::ChooseSwatch(_)
            | EditorCommand::StepSwatch(_)
            | EditorCommand::Canvas(CanvasCommand::ChooseTool(_) | CanvasCommand::NextMirror) => {
                self.choice.tab = Tab::Draw;
            }
            EditorCommand::NextMark => self.choice.tab = Tab::Review,
            EditorCommand::AskBot => self.choice = TabChoice { tab: Tab::Review, is_folded: false },
            _ => {}
        }
    }
}
