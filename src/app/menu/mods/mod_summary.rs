//! What the Mods page says about the selected mod: the games that it adds or changes, and the mods that it overlaps.

use std::collections::BTreeMap;

use crate::app::host::ExampleMod;
use crate::app::menu::games::{GameListing, OptionRow, game_overview};
use crate::app::page::Overview;
use crate::app::widgets::{ACCENT, WARNING};
use crate::pack::{Colour, Manifest, PackFiles, Rules};
use crate::source::{Report, name_as_words, printable};
use crate::view::PanelLine;

const MAX_LIST_CHARACTERS: usize = 300;

pub struct ModSummaries {
    /// The titles of the bundled games, by ruleset, as they are before any mod changes them.
    original_titles: BTreeMap<String, String>,
}

impl ModSummaries {
    pub fn new() -> ModSummaries {
        let files = PackFiles::bundled();
        let with_title = |name: String| {
            let rules = Rules::load(&files, &name, None, &mut Report::default()).ok()?;
            Some((name, rules.title))
        };
        ModSummaries { original_titles: files.rulesets().into_iter().filter_map(with_title).collect() }
    }

    /// The summary of a mod that is not installed yet, and that changes these rulesets.
    pub fn of_example(&self, example: &ExampleMod, games: &[GameListing]) -> Overview {
        self.summary(&example.added_games, &example.changed_games, games)
    }

    /// The summary of a mod. If it is on, `others` are the other mods that are on, each with whether it loads later.
    pub fn of_mod(&self, manifest: &Manifest, others: &[(&Manifest, bool)], games: &[GameListing]) -> Overview {
        let added = manifest.games();
        let mut changed: Vec<String> = games.iter().map(|game| game.name.clone()).collect();
        changed.retain(|name| !added.contains(name) && manifest.has_files_for(name));
        let mut overview = self.summary(&added, &changed, games);
        for (other, is_later) in others {
            if let Some(shared) = changed.iter().find(|name| other.has_files_for(name)) {
                let (title, name) = (self.title_of(shared, games), printable(&other.name, 80));
                let winner = if *is_later { &name } else { "this mod" };
                let text =
                    format!("{name} changes {title} too. Where they differ, {winner} wins, since it comes later.");
                overview.lines.push(PanelLine::left(&text, WARNING));
            }
        }
        for game in games.iter().filter(|game| game.is_broken() && game.mod_names().contains(&manifest.name.as_str())) {
            let title = game.title();
            overview.lines.push(if game.is_named_by_a_mod {
                PanelLine::left(&format!("{title} cannot start. Choose it in the main menu to see why."), Colour::ERROR)
            } else {
                PanelLine::left(&format!("{title} cannot start while this mod is on."), WARNING)
            });
        }
        overview
    }

    /// Names the games, under a picture of the first.
    fn summary(&self, added: &[String], changed: &[String], games: &[GameListing]) -> Overview {
        let line = |(verb, names): (&str, &[String])| {
            let titles = Vec::from_iter(names.iter().map(|name| self.title_of(name, games))).join(", ");
            PanelLine::large(&format!("{verb} {}", printable(&titles, MAX_LIST_CHARACTERS)), ACCENT)
        };
        let lists = [("Adds", added), ("Changes", changed)].into_iter().filter(|(_, names)| !names.is_empty());
        let first = added.iter().chain(changed).find_map(|name| games.iter().find(|game| game.name == *name));
        let overview = first.map(|game| game_overview(game, OptionRow::NewGame)).unwrap_or_default();
        Overview { lines: lists.map(line).collect(), ..overview }
    }

    fn title_of(&self, ruleset: &str, games: &[GameListing]) -> String {
        let listed = || games.iter().find(|game| game.name == ruleset).map(|game| game.title().to_owned());
        self.original_titles.get(ruleset).cloned().or_else(listed).unwrap_or_else(|| name_as_words(ruleset))
    }
}
