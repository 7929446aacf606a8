//! What has gone wrong with a game on screen, and the panel that says so.

use crate::app::screen::AppContext;
use crate::pack::Colour;
use crate::source::{Diagnostic, Report};
use crate::view::{DrawList, Panel, PanelLine};

#[derive(Default)]
pub struct Faults {
    load: Option<LoadFault>,
    /// A tick failed, and the game waits.
    run: Option<Diagnostic>,
    /// A script failed while drawing, and none is asked again until a reload.
    draw: Option<Diagnostic>,
}

struct LoadFault {
    report: Report,
    of: FailedLoad,
}

/// What would not load.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FailedLoad {
    /// The last good ones are running.
    Rules,
    NextLevel,
}

impl Faults {
    pub fn is_any(&self) -> bool {
        self.load.is_some() || self.run.is_some() || self.draw.is_some()
    }

    pub fn stops_the_game(&self) -> bool {
        self.run.is_some()
    }

    pub fn of_drawing(&self) -> Option<&Diagnostic> {
        self.draw.as_ref()
    }

    pub fn failed_to_load(&mut self, of: FailedLoad, report: Report, context: &AppContext) {
        if self.load.as_ref().is_none_or(|known| known.report != report) {
            context.log_report(&report);
        }
        self.load = Some(LoadFault { report, of });
    }

    pub fn failed_to_run(&mut self, fault: Diagnostic, context: &AppContext) {
        context.log_report(&fault.clone().into());
        self.run = Some(fault);
    }

    pub fn failed_to_draw(&mut self, fault: Diagnostic, context: &AppContext) {
        context.log_report(&fault.clone().into());
        self.draw = Some(fault);
    }

    pub fn forget_run(&mut self) {
        self.run = None;
    }

    pub fn forget_next_level(&mut self) {
        self.load.take_if(|fault| fault.of == FailedLoad::NextLevel);
    }

    /// The player of an exported game has no file to fix.
    pub fn draw(&self, list: &mut DrawList, is_exported: bool) {
        let (faults, advice): (Vec<&Diagnostic>, _) = match (&self.load, self.run.as_ref().or(self.draw.as_ref())) {
            (Some(LoadFault { report, of: FailedLoad::NextLevel }), _) => {
                (report.errors().collect(), "That level will be skipped.")
            }
            (Some(LoadFault { report, of: FailedLoad::Rules }), _) => {
                (report.errors().collect(), "The last good rules are still running. Fix the file and save.")
            }
            (None, Some(fault)) if is_exported => (vec![fault], "Nothing is lost. Rewind, and tell the game's maker."),
            (None, Some(fault)) => (vec![fault], "Nothing is lost. Fix the file and save, or rewind."),
            (None, None) => return,
        };
        let mut panel = Panel::new(Colour::FAULT);
        panel.lines.extend(faults.iter().take(2).flat_map(|fault| PanelLine::of_fault(fault, list.width)));
        if faults.len() > 2 {
            panel.lines.push(PanelLine::left(&format!("and {} more on the terminal", faults.len() - 2), Colour::WHITE));
        }
        panel.lines.extend([PanelLine::gap(), PanelLine::left(advice, Colour::MUTED)]);
        panel.draw(list, 0.0);
    }
}
