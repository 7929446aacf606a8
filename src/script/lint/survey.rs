//! The words and texts that occur anywhere in the scripts.

use std::collections::{BTreeMap, BTreeSet};

use rhai::Position;

use crate::script::syntax::ParsedFile;

#[derive(Default)]
pub struct Survey<'a> {
    /// Every word that could be the name of a function or constant.
    pub words: BTreeSet<&'a str>,
    /// Functions that a script asks `is_def_fn` about, and so knows may be missing.
    pub tested_for: BTreeSet<&'a str>,
    /// Each text that is spelt out, where it first is.
    pub texts: BTreeMap<&'a str, Position>,
}

impl<'a> Survey<'a> {
    pub fn of(files: &'a [ParsedFile]) -> Survey<'a> {
        let mut survey = Survey::default();
        for node in files.iter().flat_map(|file| file.tree.nodes()) {
            let called = node.call().map(|call| call.name());
            survey.words.extend(called.or(node.variable_name()).or(node.text()));
            if called == Some("is_def_fn") {
                survey.tested_for.extend(node.child(0).and_then(|name| name.text()));
            }
            if let Some(text) = node.text() {
                survey.texts.entry(text).or_insert(node.position());
            }
        }
        survey
    }
}
