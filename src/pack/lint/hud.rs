//! Warns about HUD items and screens that cannot be shown as they are written. What depends on a layout is in
//! `view/hud/layout/overflow.rs`.

use crate::pack::display::HudPlace;
use crate::pack::ruleset::Rules;
use crate::source::Report;
use crate::world::Value;

pub fn lint_hud(rules: &Rules, report: &mut Report) {
    let window = &rules.presentation.window;
    let trees = || rules.presentation.hud.trees().chain(rules.presentation.screens.iter().map(|screen| &screen.items));
    lint_unused_screens(rules, report);
    for warning in trees().flat_map(|tree| &tree.warnings) {
        report.add(warning.clone());
    }
    for item in trees().flat_map(|tree| &tree.items) {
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

fn lint_unused_screens(rules: &Rules, report: &mut Report) {
    let presentation = &rules.presentation;
    for screen in presentation.screens.iter().filter(|screen| screen.trigger.is_none()) {
        let name = &screen.name.name;
        if presentation.events.iter().flat_map(|event| &event.screen).all(|shown| shown.name != *name) {
            let advice = format!("give it an `on`, such as `on: \"title\"`, or give an event `screen: {name:?}`");
            report.add(screen.name.span.warning(format!("nothing shows the screen `{name}`")).note(advice));
        }
    }
}
