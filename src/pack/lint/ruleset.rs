//! Runs every kind of advice.

use super::mod_files::review_mod_files;
use super::unused_names::review_declarations;
use crate::pack::assets::{GLYPH_HEIGHT, LINE_HEIGHT};
use crate::pack::gameplay::{Command, Key};
use crate::pack::load::PackFiles;
use crate::pack::ruleset::Rules;
use crate::source::{Diagnostic, Report};
use crate::world::Value;

pub fn advise(files: &PackFiles, rules: &Rules, report: &mut Report) {
    report.extend(rules.merge_advice.clone());
    review_declarations(files, rules, report);
    review_mod_files(files, rules, report);
    review_window(rules, report);
}

pub fn review_window(rules: &Rules, report: &mut Report) {
    commands_without_keys(rules, report);
    keys_of_two_actions(rules, report);
    let window = &rules.presentation.window;
    for item in rules.presentation.hud.iter().filter(|item| item.x > window.width || item.y >= window.height) {
        let size = format!("{} by {}", window.width, window.height);
        report.add(item.span.warning(format!("this HUD item lies outside the window, which is {size}")));
    }
    unreadable_logs(rules, report);
}

fn unreadable_logs(rules: &Rules, report: &mut Report) {
    let height = rules.presentation.window.height;
    for (item, log) in rules.presentation.hud.iter().filter_map(|item| Some((item, item.log()?))) {
        let variable = &rules.variables[log.variable];
        if !matches!(variable.first, Value::List(_) | Value::Nothing) {
            let message = format!("a log shows a list, and `{}` is not declared as one", variable.name.name);
            report.add(item.span.warning(message));
        }
        let last_line = item.y + (log.lines as i32 - 1) * LINE_HEIGHT * item.size;
        if item.y < height && last_line + GLYPH_HEIGHT * item.size > height {
            let message = format!("this log's last lines lie below the window, which is {height} high");
            report.add(item.span.warning(message));
        }
    }
}

fn commands_without_keys(rules: &Rules, report: &mut Report) {
    let taken: Vec<Key> =
        rules.actions.iter().flat_map(|action| action.keys.iter().flatten()).map(Key::on_us_keyboard).collect();
    let is_taken = |key: &Key| taken.contains(&key.on_us_keyboard());
    let needs_a_key =
        |command: Command| command != Command::Confirm && !command.is_for_looking() && !command.is_for_levels();
    for (command, name, _) in Command::offered(rules.features()).filter(|&(command, ..)| needs_a_key(command)) {
        let own = rules.command_keys.iter().find(|(known, _)| *known == command).map(|(_, keys)| keys.clone());
        let keys: Vec<Key> = own
            .unwrap_or_else(|| command.default_keys())
            .into_iter()
            .filter(|key| !key.is_pad() && !key.is_back_button())
            .collect();
        if let Some(key) = keys.first().filter(|_| keys.iter().all(is_taken)) {
            report.add(Diagnostic::warning(format!(
                "an action takes {key}, which leaves `{name}` with no key; give it one under `keys`"
            )));
        }
    }
}

fn keys_of_two_actions(rules: &Rules, report: &mut Report) {
    let mut owners = rustc_hash::FxHashMap::default();
    for action in &rules.actions {
        for (player, key) in
            action.keys.iter().enumerate().flat_map(|(player, keys)| keys.iter().map(move |key| (player, key)))
        {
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
