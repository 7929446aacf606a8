//! Forwards former methods to the free functions that replaced them. Delete this file once no caller is left.

use std::collections::BTreeSet;

use super::lint::names_used_by;
use super::load::{Layer, PackFiles};
use super::ruleset::Rules;
use super::setup::{loadable_rulesets, needed_files};
use crate::source::Span;

impl PackFiles {
    pub fn needed_by(&self, rules: &Rules, extra_paths: &[String]) -> Vec<BTreeSet<String>> {
        needed_files(self, rules, extra_paths)
    }

    pub fn sound_rulesets(&self) -> impl Iterator<Item = Rules> {
        loadable_rulesets(self)
    }
}

impl Layer {
    pub fn used_names(&self) -> Vec<(String, Span)> {
        names_used_by(self)
    }
}
