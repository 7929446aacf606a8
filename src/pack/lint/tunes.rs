//! Warns about tunes that nothing plays, and about bars of the wrong length.

use crate::pack::ruleset::Rules;
use crate::source::{Node, Report, did_you_mean};

pub fn lint_tunes(rules: &Rules, report: &mut Report) {
    let tunes = &rules.presentation.tunes;
    if tunes.is_empty() {
        return;
    }
    // A use in any layer counts, so that a mod which changes the music does not make the game's own tune unused.
    let nodes = rules.layers.iter().filter_map(|layer| layer.ron.as_ref()).flat_map(Node::descendants);
    let played: Vec<&str> =
        nodes.flat_map(|node| [node.get("sound"), node.get("music")]).filter_map(|node| node?.text().ok()).collect();
    for tune in tunes {
        let name = &tune.name;
        let layer = &rules.layers[rules.layer_of(&name.span)];
        // A parent may have tunes that only its other children play.
        if (layer.is_patch || layer.ruleset == rules.name) && !played.contains(&name.name.as_str()) {
            let hint = did_you_mean(&name.name, played.iter().copied());
            report.add(name.span.warning(format!("nothing plays the tune `{}`{hint}", name.name)));
        }
        for warning in tune.uneven_bars() {
            report.add(warning.clone());
        }
    }
}
