//! Knows which fields of a HUD item decide what it shows, and which others then have an effect.

use super::hud_place::HudPlace;
use crate::pack::load::{Layers, suggest_entry_below};
use crate::source::{Diagnostic, Node};

/// The fields that decide what an item shows. An item has one, except that a bar or a button may have a label too.
const CONTENT_FIELDS: [&str; 12] =
    ["button", "bar", "layout", "text", "from", "image", "icons", "list", "table", "scores", "log", "plot"];

/// Each field that only some items use, with the content fields of those items.
const DEPENDENT_FIELDS: [(&str, &[&str]); 10] = [
    ("count", &["icons"]),
    ("most", &["icons"]),
    ("lines", &["list", "table", "log"]),
    ("columns", &["table"]),
    ("enabled", &["button"]),
    ("selected", &["button"]),
    ("max", &["bar", "plot"]),
    ("every", &["plot"]),
    ("gap", &["layout"]),
    ("justify", &["layout"]),
];

/// The field that decides what an item shows, or `layout` for a plain box. It fails if the item is not complete.
pub fn content_field(item: &Node) -> Result<&'static str, Diagnostic> {
    let has = |field: &str| item.get_present(field).is_some();
    let mut present: Vec<&str> = CONTENT_FIELDS.into_iter().filter(|field| has(field)).collect();
    // A layer can switch the `icons` of a lower layer off by removing their `count`.
    if !has("count") && (present.len() > 1 || item.get("text").is_some()) {
        present.retain(|&field| field != "icons");
    }
    let main_field = present.first().copied();
    if matches!(main_field, Some("button" | "bar")) && !(has("text") && has("from")) {
        present.retain(|&field| !matches!((main_field, field), (_, "text" | "from") | (Some("button"), "image")));
    }
    match present[..] {
        ["bar"] if !has("max") => Err(item.span.error("a `bar` needs a `max`")),
        ["icons"] if !has("count") => Err(item.span.error("`icons` needs a `count`")),
        [field] => Ok(field),
        [_, "text", "from", ..] if matches!(main_field, Some("button" | "bar")) => Err(conflict(item, "text", "from")),
        [first, second, ..] => Err(conflict(item, first, second)),
        [] if item.get("text").is_some() && !has("background") && !has("border") => Ok("text"),
        [] if ["background", "border", "width", "height", "grow"].into_iter().any(has) => Ok("layout"),
        [] => {
            let fields = CONTENT_FIELDS.map(|field| format!("`{field}`")).join(", ");
            Err(item.span.error(format!("a HUD item needs one of {fields}")))
        }
    }
}

/// The error for two fields that exclude each other. It points at the one that was written later.
fn conflict(item: &Node, one: &str, other: &str) -> Diagnostic {
    let mut fields = [one, other].map(|field| (field, item.get(field).unwrap_or(item)));
    fields.sort_by_key(|(_, node)| (node.layer, node.span.range.start));
    let [(first, earlier), (second, later)] = fields;
    let error = later.key_span(second).error(format!("a HUD item cannot have both `{first}` and `{second}`"));
    if earlier.layer == later.layer {
        return error;
    }
    error.note(format!("to replace the `{first}` of a lower layer, add `{first}: None`"))
}

/// Whether a field is about what an item shows, and not about where it goes or its colours.
pub fn is_about_content(field: &str) -> bool {
    CONTENT_FIELDS.contains(&field) || users_of(field).is_some()
}

/// Whether a field that is about content belongs to the type of item that `item` is.
pub fn belongs_to(field: &str, item: &Node) -> bool {
    let Ok(content) = content_field(item) else { return false };
    match (field, content) {
        ("text", "button" | "bar") => item.get_present("from").is_none(),
        ("from", "button" | "bar") => item.get_present("text").is_none(),
        ("image", "button") => true,
        _ => field == content || users_of(field).is_some_and(|users| users.contains(&content)),
    }
}

fn users_of(field: &str) -> Option<&'static [&'static str]> {
    DEPENDENT_FIELDS.into_iter().find(|(name, _)| *name == field).map(|(_, users)| users)
}

/// Warns of each field that the item ignores. What a higher layer has made useless by changing the item is left out.
pub fn ineffective_fields(item: &Node, is_on_screen: bool) -> Vec<Diagnostic> {
    let Ok(content) = content_field(item) else { return Vec::new() };
    // Removing a field with `None` counts as a change.
    let last_layer_to_change = |fields: &[&str]| fields.iter().filter_map(|field| Some(item.get(field)?.layer)).max();
    let warning = |(field, node): &(String, Node)| {
        let is_current = |fields: &[&str]| last_layer_to_change(fields).is_none_or(|layer| layer <= node.layer);
        let reason = match (field.as_str(), users_of(field)) {
            _ if node.is_none() => return None,
            ("side" | "in", _) if HudPlace::is_on_canvas(item) && is_current(&["x", "y"]) => {
                "on an item that has `x` or `y`".to_owned()
            }
            ("every", _) if is_on_screen && content == "image" => return None,
            ("every", _) if is_on_screen => "on an item without `image`".to_owned(),
            ("icons", _) if content != "icons" && is_current(&[content, "count"]) => "without `count`".to_owned(),
            (_, Some(users)) if !users.contains(&content) && is_current(&[content]) && is_current(users) => {
                format!("on an item without `{}`", users.join("` or `"))
            }
            _ => return None,
        };
        Some(node.key_span(field).warning(format!("`{field}` has no effect {reason}")))
    };
    item.entries().unwrap_or_default().iter().filter_map(warning).collect()
}

/// Warns of an item that says nothing of where it goes. Such an item puts the whole game on its canvas.
pub fn missing_place(name: &str, item: &Node, layers: &Layers) -> Option<Diagnostic> {
    if ["side", "in", "x", "y"].into_iter().any(|field| item.get(field).is_some()) || content_field(item).is_err() {
        return None;
    }
    let suggestion = suggest_entry_below(layers, item.layer, "hud", name);
    let warning = item.span.warning(format!("this HUD item has no place{suggestion}"));
    let warning = warning.note("it goes at the top left, and makes the whole game use a canvas of fixed size");
    Some(warning.note("add `side: \"top\"`, or `in` with a panel's name; to place it by pixel, add `x` and `y`"))
}

/// The error for an item that shows nothing, if its name looks like a misspelling of an item that it was to change.
pub fn misspelt_change(name: &str, item: &Node, layers: &Layers) -> Option<Diagnostic> {
    if content_field(item).is_ok() || CONTENT_FIELDS.into_iter().any(|field| item.get(field).is_some()) {
        return None;
    }
    let suggestion = Some(suggest_entry_below(layers, item.layer, "hud", name)).filter(|text| !text.is_empty())?;
    Some(item.key_span(name).error(format!("no layer below has the HUD item `{name}`{suggestion}")))
}
