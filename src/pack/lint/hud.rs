//! Warns about HUD items that cannot be shown as they are written. What depends on a layout is in
//! `view/hud/layout/overflow.rs`.

use crate::pack::display::HudPlace;
use crate::pack::ruleset::Rules;
use crate::source::Report;
use crate::world::Value;

pub fn lint_hud(rules: &Rules, report: &mut Report) {
    let window = &rules.presentation.window;
    for warning in rules.presentation.hud.trees().flat_map(|tree| &tree.warnings) {
        report.add(warning.clone());
    }
    for item in rules.presentation.hud.items() {
        if let Some(log) = item.log() {
            let variable = &rules.variables[log.variable];
            if !matches!(variable.initial, Value::List(_) | Value::Nothing) {
                let message = format!("a log shows a list, and `{}` is not declared as one", variable.name.name);
                report.add(item.span.warning(message));
            }
        }
        let HudPlace::Canvas { x, y } = item.place else { continue };
        if x > window.width || y >= window.height {
            let size = format!("{} by {}", window.width, window.height);
            report.add(item.span.warning(format!("this HUD item lies outside the window, which is {size}")));
        }
    }
}
