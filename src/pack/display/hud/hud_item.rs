//! Reads one item of a ruleset's `hud`.
//!
//! To add a type of item:
//!
//! 1. Add a variant to `HudContent`, read it in `HudContent::read`, and list its fields in `hud_fields.rs`.
//! 2. If a new field names a variable, kind or function, list it in `NAMING_FIELDS` in `pack/lint/used_names.rs`,
//!    and in `LenientNames::names_removed`.
//! 3. Evaluate, measure and draw the item in `view/hud/`, whose `mod.rs` names the file for each step.
//! 4. Add any warnings to `pack/lint/hud.rs`, and describe the item in docs/reference/hud.md.

use std::cmp::Reverse;

use super::hud_fields::content_field;
use super::hud_place::HudPlace;
use super::hud_style::{Direction, HudStyle};
use super::hud_value::HudValue;
use super::item_animation::ItemAnimation;
use super::plot::Plot;
use crate::limits;
use crate::pack::display::names::{Placeholders, TextPiece};
use crate::pack::gameplay::{Action, find_variable};
use crate::pack::looks::{ImageId, ImageTable};
use crate::source::{Diagnostic, Fields, Named, Node, Span, index_of_name};
use crate::world::{ActionId, VariableId};

/// Everything that a HUD item can name.
#[derive(Clone, Copy)]
pub struct HudNames<'a> {
    pub placeholders: Placeholders<'a>,
    pub images: &'a ImageTable,
    pub actions: &'a [Action],
    /// The merged RON of all layers.
    pub ruleset: &'a Node,
    /// The name of the screen whose items are being read, or `None` for the HUD.
    pub screen: Option<&'a str>,
}

impl HudNames<'_> {
    /// The items that `ron` has in `table`, which is `hud` or `canvas_hud`. A screen's own items stand for the first.
    pub fn items_in<'n>(self, ron: &'n Node, table: &str) -> &'n [(String, Node)] {
        let Some(name) = self.screen else { return ron.entries_in(table) };
        let screen = ron.get("screens").and_then(|screens| screens.get(name)).filter(|_| table == "hud");
        screen.map_or(&[], |screen| screen.entries_in("items"))
    }
}

#[derive(Debug)]
pub struct HudItem {
    pub name: String,
    pub place: HudPlace,
    /// The item in the same panel that this one goes before.
    pub before: Option<Named>,
    /// The item is shown only while this is true.
    pub when: Option<HudValue>,
    pub tooltip: Vec<TextPiece>,
    pub style: HudStyle,
    pub content: HudContent,
    /// Only the items of a screen have an animation.
    pub animation: ItemAnimation,
    /// Where the item is declared, or where the highest layer that changes it does so.
    pub span: Span,
}

/// What a HUD item shows.
#[derive(Debug)]
pub enum HudContent {
    /// The items that name this one in their `in`. Without any, it is a plain box.
    Panel(Direction),
    Text(HudText),
    Image(ImageId),
    /// An image that is repeated `count` times. Above `max_icons`, it is shown once with the number.
    Icons {
        image: ImageId,
        count: TextPiece,
        max_icons: i64,
    },
    Bar {
        value: HudValue,
        max: HudValue,
        label: Option<HudText>,
    },
    List {
        items: HudValue,
        max_lines: usize,
    },
    Table {
        rows: HudValue,
        columns: Vec<TableColumn>,
        max_lines: usize,
    },
    /// This many places from the top of the player's score table.
    Scores(usize),
    Log(HudLog),
    Plot(Plot),
    Button(Box<HudButtonRules>),
}

#[derive(Debug)]
pub enum HudText {
    Template(Vec<TextPiece>),
    /// A script function that returns the text.
    Function(Named),
}

#[derive(Debug)]
pub struct TableColumn {
    /// The key of the column's value in each row, if the rows are tables.
    pub key: String,
    pub heading: String,
}

/// A HUD item that shows the last `lines` lines of a list variable.
#[derive(Clone, Copy, Debug)]
pub struct HudLog {
    pub variable: VariableId,
    pub lines: usize,
}

#[derive(Debug)]
pub struct HudButtonRules {
    pub action: ActionId,
    pub label: Option<HudText>,
    pub image: Option<ImageId>,
    pub enabled: Option<HudValue>,
    pub selected: Option<HudValue>,
}

impl HudItem {
    pub fn read(fields: &mut Fields, name: &str, names: HudNames) -> Result<HudItem, Diagnostic> {
        let latest_part = fields.node.descendants().into_iter().min_by_key(|node| Reverse(node.layer));
        let animation = names.screen.map(|_| ItemAnimation::read(fields, names.images)).unwrap_or_default();
        Ok(HudItem {
            name: name.to_owned(),
            span: latest_part.unwrap_or(fields.node).span.clone(),
            place: HudPlace::read(fields, names.screen.is_some()),
            before: fields.get("before", Node::named),
            when: fields.get("when", |node| HudValue::read(node, names.placeholders)),
            tooltip: fields.or_default("tooltip", |node| read_template(node, names)),
            style: HudStyle::read(fields),
            content: HudContent::read(fields, name, names, &animation)?,
            animation,
        })
    }

    pub fn plot(&self) -> Option<&Plot> {
        if let HudContent::Plot(plot) = &self.content { Some(plot) } else { None }
    }

    pub fn log(&self) -> Option<HudLog> {
        if let HudContent::Log(log) = self.content { Some(log) } else { None }
    }

    pub fn button(&self) -> Option<&HudButtonRules> {
        if let HudContent::Button(button) = &self.content { Some(button) } else { None }
    }

    /// The item's text, or the label of its bar or button.
    pub fn text(&self) -> Option<&HudText> {
        match &self.content {
            HudContent::Text(text) => Some(text),
            HudContent::Bar { label, .. } => label.as_ref(),
            HudContent::Button(button) => button.label.as_ref(),
            _ => None,
        }
    }

    /// The script functions that the item calls.
    pub fn functions(&self) -> impl Iterator<Item = &Named> {
        let of_text = if let Some(HudText::Function(function)) = self.text() { Some(function) } else { None };
        self.value_functions().chain(of_text)
    }

    /// The functions in those fields of the item that could also have named a variable.
    pub fn value_functions(&self) -> impl Iterator<Item = &Named> {
        let values = match &self.content {
            HudContent::Bar { value, max, .. } => [Some(value), Some(max)],
            HudContent::List { items: value, .. } | HudContent::Table { rows: value, .. } => [Some(value), None],
            HudContent::Button(button) => [button.enabled.as_ref(), button.selected.as_ref()],
            _ => [None, None],
        };
        values.into_iter().flatten().chain(&self.when).flat_map(HudValue::functions)
    }
}

impl HudContent {
    /// Every field is read before the content is chosen, so that none of them is reported as unknown.
    fn read(
        fields: &mut Fields,
        name: &str,
        names: HudNames,
        animation: &ItemAnimation,
    ) -> Result<HudContent, Diagnostic> {
        let value = |node: &Node| HudValue::read(node, names.placeholders);
        let template = fields.get("text", |node| read_template(node, names)).map(HudText::Template);
        let text = fields.get("from", Node::named).map(HudText::Function).or(template);
        let image = match names.screen {
            Some(_) => animation.images.first().copied(),
            None => fields.get("image", |node| names.images.image(node)),
        };
        let lines = fields.get("lines", |node| Ok(node.integer(1..=100)? as usize));
        let direction = fields.get("layout", Direction::read);
        let icons = fields.get("icons", |node| names.images.image(node));
        let count = fields.get("count", |node| node.parse_text(|name| placeholders_at(node, names).resolve(name)));
        let max_icons = fields.get("most", |node| node.integer(1..=100)).unwrap_or(8);
        let plot = Plot::read(fields, name, names.placeholders);
        let bar = fields.get("bar", value);
        let max = if plot.is_none() { fields.get("max", value) } else { None };
        let (list, table) = (fields.get("list", value), fields.get("table", value));
        let columns = fields.table("columns", limits::MAX_TABLE_COLUMNS, |_, key, heading| {
            Ok(TableColumn { key: key.to_owned(), heading: heading.string()? })
        });
        let log = fields.get("log", |node| node.parse_text(|name| find_variable(name, names.placeholders.variables)));
        let scores = fields.get("scores", |node| Ok(node.integer(1..=limits::MAX_SCORES as i64)? as usize));
        let action = fields.get("button", |node| read_button_action(node, names));
        let (enabled, selected) = (fields.get("enabled", value), fields.get("selected", value));

        let max_lines = lines.unwrap_or(8);
        let content = match content_field(fields.node)? {
            "button" => action.map(|action| {
                HudContent::Button(Box::new(HudButtonRules { action, label: text, image, enabled, selected }))
            }),
            "bar" => bar.zip(max).map(|(value, max)| HudContent::Bar { value, max, label: text }),
            "text" | "from" => text.map(HudContent::Text),
            "image" => image.map(HudContent::Image),
            "icons" => icons.zip(count).map(|(image, count)| HudContent::Icons { image, count, max_icons }),
            "list" => list.map(|items| HudContent::List { items, max_lines }),
            "table" => table.map(|rows| HudContent::Table { rows, columns, max_lines }),
            "scores" => scores.map(HudContent::Scores),
            "log" => log.map(|variable| HudContent::Log(HudLog { variable, lines: lines.unwrap_or(4) })),
            "plot" => plot.map(HudContent::Plot),
            _ => Some(HudContent::Panel(direction.unwrap_or(Direction::Column))),
        };
        // An item with a wrong field still counts, so that the items which name it get no errors of their own.
        Ok(content.unwrap_or(HudContent::Text(HudText::Template(Vec::new()))))
    }
}

fn placeholders_at<'a>(node: &Node, names: HudNames<'a>) -> Placeholders<'a> {
    names.placeholders.for_layer(node.layer)
}

fn read_template(node: &Node, names: HudNames) -> Result<Vec<TextPiece>, Diagnostic> {
    node.parse_text(|text| placeholders_at(node, names).parse(text))
}

fn read_button_action(node: &Node, names: HudNames) -> Result<ActionId, Diagnostic> {
    let actions = names.actions.iter().map(|action| action.name.as_str());
    let index = node.parse_text(|name| index_of_name("action", name, actions))?;
    let action = &names.actions[index];
    if action.gesture.is_some() {
        let error = node.span.error(format!("`{}` points at a cell, so a button cannot press it", action.name));
        return Err(error.note("let the button press another action, which stores the choice of tool in a variable"));
    }
    Ok(ActionId::new(index))
}
