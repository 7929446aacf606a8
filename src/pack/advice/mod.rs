//! Doubts about a pack that loads: things that collide, and things that nothing will ever read.

mod declarations;
mod elsewhere;
mod merging;
mod mod_files;
mod window;

pub use elsewhere::words_used_elsewhere;
pub(super) use merging::MergeWatch;

use super::{Files, Report, Rules};

pub fn advise(files: &Files, rules: &Rules, report: &mut Report) {
    report.extend(rules.merge_advice.clone());
    declarations::advise(files, rules, report);
    mod_files::advise(files, rules, report);
    window::advise(rules, report);
}
