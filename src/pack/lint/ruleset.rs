//! The entry point for linting a ruleset, and the warnings about settings and keys.

use super::hud::lint_hud;
use super::mod_files::lint_mod_files;
use super::tunes::lint_tunes;
use super::unused_names::lint_unused_names;
use super::unused_sprites::lint_unused_sprites;
use crate::pack::gameplay::{Command, Key, Setting};
use crate::pack::load::{PackFiles, collision_warning};
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Node, Report};

/// Adds every warning that needs only the rules and the files, and not the decoded assets or the compiled scripts.
pub fn lint_ruleset(files: &PackFiles, rules: &Rules, report: &mut Report) {
    report.extend(rules.merge_warnings.clone());
    lint_unused_names(files, rules, report);
    lint_unused_sprites(rules, report);
    lint_tunes(rules, report);
    lint_colliding_defaults(rules, report);
    lint_mod_files(files, rules, report);
    lint_commands_without_keys(rules, report);
    lint_duplicate_keys(rules, report);
    lint_hud(rules, report);
    lint_par_of_joined_levels(rules, report);
    lint_unused_hint(rules, report);
}

/// Warns if each level's par would be compared with a total over all the levels that have been played.
fn lint_par_of_joined_levels(rules: &Rules, report: &mut Report) {
    let is_total = rules.best.as_ref().is_none_or(|best| rules.carry.variables.contains(&best.variable));
    if rules.par.is_some() && rules.carry.joins_collection && is_total {
        let par = rules.layers.iter().filter_map(|layer| layer.ron.as_ref()?.get("best")?.get("par")).next_back();
        let message = "`carry` joins the levels, so each par is compared with a total over all the levels so far";
        let warning = Diagnostic::warning(message).or_span(par.map(|par| &par.span));
        report.add(warning.note("rank by a variable that is not carried, as in `lowest: \"moves\"`"));
    }
}

/// Warns of a `hint` function in a game without hints, unless it is a higher layer that has switched them off.
fn lint_unused_hint(rules: &Rules, report: &mut Report) {
    let Some(hint) = &rules.solver.up_to_date.hint else { return };
    let is_in_top_layer = rules.layer_of(&hint.span) == rules.layers.last_idx();
    if is_in_top_layer && !rules.has_hints() {
        let cause = if rules.solver.has_hints { "a real-time game has no hints" } else { "`hints` is false" };
        report.add(hint.span.warning(format!("`{}` is never called, because {cause}", hint.name)));
    }
}

fn lint_commands_without_keys(rules: &Rules, report: &mut Report) {
    let taken: Vec<Key> =
        rules.actions.iter().flat_map(|action| action.keys.iter().flatten()).map(Key::on_us_keyboard).collect();
    let is_taken = |key: &Key| taken.contains(&key.on_us_keyboard());
    let needs_a_key =
        |command: Command| command != Command::Confirm && !command.is_for_view() && !command.is_for_levels();
    for (command, name, _) in Command::offered(rules.features()).filter(|&(command, ..)| needs_a_key(command)) {
        let custom = rules.command_keys.iter().find(|(known, _)| *known == command);
        let mut keys = custom.map_or_else(|| command.default_keys(), |(_, keys)| keys.clone());
        keys.retain(|key| !key.is_pad() && !key.is_back_button());
        if !keys.is_empty() && keys.iter().all(is_taken) {
            let key = &keys[0];
            let message = format!("an action takes {key}, which leaves `{name}` with no key; give it one under `keys`");
            report.add(Diagnostic::warning(message));
        }
    }
}

fn lint_duplicate_keys(rules: &Rules, report: &mut Report) {
    let mut owners = rustc_hash::FxHashMap::default();
    for action in &rules.actions {
        let keys = action.keys.iter().enumerate();
        for (player, key) in keys.flat_map(|(player, keys)| keys.iter().map(move |key| (player, key))) {
            // Each player has a pad of their own, but they share the keyboard.
            let pad = if key.is_pad() { Some(player) } else { None };
            let first = *owners.entry((key.on_us_keyboard(), pad)).or_insert((&action.name, player));
            if first != (&action.name, player) {
                let message = format!("{key} is already a key of `{}`, so it does nothing here", first.0);
                report.add(action.span.warning(message));
            }
        }
    }
}

/// Warns if two unrelated mods give a setting different defaults, each in its patch or its `config.json`.
fn lint_colliding_defaults(rules: &Rules, report: &mut Report) {
    let defaults = rules.settings.iter().map(|setting| (setting.name.as_str(), &setting.default));
    for (name, default) in defaults.chain(rules.map.file.iter().map(|file| (Setting::MAP, file))) {
        let configured = rules.layers.iter().filter_map(|layer| layer.config.as_ref()?.get(name));
        let mut values: Vec<&Node> = std::iter::once(default).chain(configured).collect();
        values.retain(|node| rules.layers[node.layer].is_patch);
        values.sort_by_key(|node| node.layer);
        for [old, new] in values.array_windows() {
            let is_accident = rules.layers[new.layer].is_unaware_of(&rules.layers[old.layer].origin);
            if is_accident && old.span.text() != new.span.text() {
                report.add(collision_warning(name, old, new, &rules.layers));
            }
        }
    }
}
