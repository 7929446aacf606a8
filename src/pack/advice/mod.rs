//! Doubts about a pack that loads: things that collide, and things that nothing will ever read.

mod declarations;
mod merging;
mod mod_files;
mod window;

pub(super) use merging::MergeWatch;

use super::{Files, Report, Rules};

pub fn advise(files: &Files, rules: &Rules, report: &mut Report) {
    report.extend(rules.merge_advice.clone());
    declarations::advise(rules, report);
    mod_files::advise(files, rules, report);
    window::advise(rules, report);
}
