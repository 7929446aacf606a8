//! The clickable areas of a drawn frame.

use crate::pack::Command;
use crate::view::Rect;

/// Areas that each run a command when they are clicked, in the order in which they were drawn.
#[derive(Default)]
pub struct Hotspots(Vec<(Rect, Command)>);

impl Hotspots {
    pub fn add(&mut self, area: Rect, command: Command) {
        self.0.push((area, command));
    }

    pub fn extend(&mut self, later: Hotspots) {
        self.0.extend(later.0);
    }

    /// The command of the topmost area at `point`.
    pub fn command_at(&self, point: (i32, i32)) -> Option<Command> {
        self.0.iter().rfind(|(area, _)| area.contains(point)).map(|&(_, command)| command)
    }
}
