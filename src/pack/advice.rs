//! Doubts about a pack that loads: keys and mod files that collide, and files that nothing will ever read.

use super::{Command, Diagnostic, Files, Key, Report, Root, Rules};

/// Finds window commands whose every key one of the ruleset's actions has taken.
pub fn advise_on_keys(rules: &Rules, report: &mut Report) {
    let is_taken =
        |key: &Key| rules.actions.iter().flat_map(|action| action.keys.iter().flatten()).any(|taken| taken == key);
    for (command, name, _) in Command::ALL.into_iter().filter(|&(command, ..)| command != Command::Confirm) {
        let own = rules.command_keys.iter().find(|(known, _)| *known == command).map(|(_, keys)| keys.clone());
        let keys: Vec<Key> =
            own.unwrap_or_else(|| command.default_keys()).into_iter().filter(|key| !key.is_pad()).collect();
        if let Some(key) = keys.first().filter(|_| keys.iter().all(is_taken)) {
            report.add(Diagnostic::warning(format!(
                "an action takes {key}, which leaves `{name}` with no key; give it one under `keys`"
            )));
        }
    }
}

pub fn advise_on_mods(files: &Files, rules: &Rules, report: &mut Report) {
    let rulesets = files.rulesets();
    for (number, root) in files.roots.iter().enumerate().filter(|(_, root)| matches!(root, Root::Mod(_))) {
        let mut warn =
            |path: &str, message: String| report.add(Diagnostic::warning(format!("{} {message}", root.name_of(path))));
        let patches = root.list("rulesets", ".patch.ron").into_iter();
        let patches = patches.map(|file| (file.replace(".patch.ron", ""), format!("rulesets/{file}")));
        let folders = root.list("scripts", "").into_iter().map(|folder| (folder.clone(), format!("scripts/{folder}")));
        for (name, path) in patches.chain(folders).filter(|(name, _)| !rulesets.contains(name) && name != "common") {
            warn(&path, format!("patches nothing: {}", files.unknown_ruleset(&name)));
        }

        let below = &files.roots[..number];
        for name in rules.lineage() {
            let inside = |folder: String, suffix| {
                root.list(&folder, suffix).into_iter().map(move |file| format!("{folder}/{file}"))
            };
            let media =
                [".png", ".wav", ".ogg"].into_iter().flat_map(|suffix| inside(format!("resources/{name}"), suffix));
            let maps = inside(format!("resources/{name}"), ".txt");
            let replaceable =
                inside(format!("scripts/{name}"), ".rhai").chain([format!("rulesets/{name}.ron")]).chain(maps);
            let home = files.roots.iter().position(|root| root.has(&format!("rulesets/{name}.ron")));
            for path in replaceable.chain(media.clone()).filter(|path| root.has(path)) {
                // Scripts with new names stack, so only those that replace the ruleset's own can collide.
                let stacks = path.ends_with(".rhai") && home.is_none_or(|home| !files.roots[home].has(&path));
                let rival = below
                    .iter()
                    .enumerate()
                    .rfind(|(at, root)| matches!(root, Root::Mod(_)) && Some(*at) != home && root.has(&path));
                if let Some((_, rival)) = rival.filter(|_| !stacks) {
                    warn(&path, format!("collides with {}; the later one wins", rival.name_of(&path)));
                }
            }
            let presentation = &rules.presentation;
            let used =
                presentation.images.iter().chain(presentation.events.iter().filter_map(|event| event.sound.as_ref()));
            for path in media
                .filter(|path| !below.iter().any(|root| root.has(path)) && !used.clone().any(|used| used.name == *path))
            {
                let hint = super::suggestion(&path, used.clone().map(|used| used.name.as_str()));
                warn(&path, format!("overrides nothing, and the ruleset does not use it{hint}"));
            }
        }
    }
}
