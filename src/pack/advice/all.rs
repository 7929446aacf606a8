//! Runs every kind of advice.

use super::declarations::review_declarations;
use super::mod_files::review_mod_files;
use super::window::review_window;
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::Report;

pub fn advise(files: &PackFiles, rules: &Rules, report: &mut Report) {
    report.extend(rules.merge_advice.clone());
    review_declarations(files, rules, report);
    review_mod_files(files, rules, report);
    review_window(rules, report);
}
