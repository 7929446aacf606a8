//! Checks every level of a collection.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::game::{CompiledGame, Game};
use crate::pack::SetupPlan;
use crate::script::RuntimeOptions;
use crate::source::{Diagnostic, Report, Reported};

/// For all the collections of one pack. A file has room for so many levels that they could take hours.
const MAX_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelCount {
    pub read: usize,
    pub checked: usize,
}

pub struct LevelChecker {
    options: RuntimeOptions,
    began: Instant,
    /// Without their level's number. A fault in a script would otherwise be reported for every level.
    seen: Report,
}

impl LevelChecker {
    pub fn new(options: RuntimeOptions) -> LevelChecker {
        LevelChecker { options, began: Instant::now(), seen: Report::default() }
    }

    /// Begins at the chosen level, and goes round. `None` when the map could not be cut into levels.
    pub fn check(&mut self, plan: &SetupPlan, report: &mut Report) -> Option<LevelCount> {
        let collection = plan.collection().ok()??;
        let read = collection.level_count();
        if read == 1 {
            return Some(LevelCount { read, checked: 1 });
        }
        let first = plan.level().clamp(1, read);
        for (checked, level) in (first..=read).chain(1..first).enumerate() {
            if self.began.elapsed() > MAX_TIME {
                let message = format!("only {checked} of {read} levels were checked in {} s", MAX_TIME.as_secs());
                report.add(Diagnostic::warning(message).note(format!("go on with --set level={level}")));
                return Some(LevelCount { read, checked });
            }
            let mut findings = Report::default();
            if let Ok(setup) = plan.setup_of_level(&collection, level, &mut findings) {
                _ = CompiledGame::prepare(Arc::new(setup), self.options.clone(), &mut findings)
                    .and_then(|compiled| start(&compiled, &mut findings));
            }
            self.file(findings, level, report);
        }
        Some(LevelCount { read, checked: read })
    }

    fn file(&mut self, findings: Report, level: usize, report: &mut Report) {
        for finding in findings.diagnostics {
            let is_the_same = |known: &Diagnostic| known.message == finding.message && known.span == finding.span;
            if self.seen.diagnostics.iter().any(is_the_same) {
                continue;
            }
            // What was found in the chosen level is in the report already, but without its number.
            report.diagnostics.retain(|known| !is_the_same(known));
            report.add(Diagnostic { message: format!("level {level}: {}", finding.message), ..finding.clone() });
            self.seen.add(finding);
        }
    }
}

fn start(compiled: &CompiledGame, report: &mut Report) -> Result<Game, Reported> {
    report.add_if_err(Game::start(compiled, 0).result)
}
