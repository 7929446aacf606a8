//! Works out what each HUD item shows at one moment of a game.

use super::plot::PlotView;
use super::rich_text::RichText;
use super::text_expander::TextExpander;
use super::widget::{ButtonView, ScaledImage, TableView, TextSizes, Widget, WidgetContent};
use crate::game::placeholder_value;
use crate::pack::{
    Colour, HudButtonRules, HudContent, HudItem, HudPlace, HudStyle, HudText, HudTree, HudValue, Images, Plot,
    SettingValue, TableColumn, TextPiece,
};
use crate::source::{name_as_words, printable};
use crate::view::board::DrawingScripts;
use crate::world::Value;

const MAX_CELL_CHARACTERS: usize = 200;
const MAX_COLUMNS: usize = 8;

pub struct HudEvaluator<'a, 's> {
    pub text: TextExpander<'a>,
    pub images: &'a Images,
    pub scripts: &'a mut DrawingScripts<'s>,
}

/// What an item takes over from the panel that it is in.
#[derive(Clone, Copy)]
struct Inherited {
    style: HudStyle,
    sizes: TextSizes,
    behind: Colour,
}

impl HudEvaluator<'_, '_> {
    /// The widgets of the items that are in no panel. `sizes` applies to those that are not on the canvas.
    pub fn evaluate(&mut self, tree: &HudTree, sizes: TextSizes) -> Vec<Widget> {
        let behind = self.text.game.rules().presentation.window.background.over(Colour::BLACK);
        let root = |&index: &usize| {
            let sizes = match tree.items[index].place {
                // The functions of an item that follows the pointer can count on `game.hovered` being a cell.
                HudPlace::Pointer if self.scripts.hovered().is_none() => return None,
                HudPlace::Canvas { .. } => TextSizes::Canvas,
                _ => sizes,
            };
            self.widget(tree, index, Inherited { style: HudStyle::default(), sizes, behind })
        };
        tree.roots.iter().filter_map(root).collect()
    }

    /// Returns `None` if the item is hidden, or has nothing to show.
    fn widget(&mut self, tree: &HudTree, index: usize, parent: Inherited) -> Option<Widget> {
        let item = &tree.items[index];
        if !self.is_true(item.when.as_ref(), true) {
            return None;
        }
        let style = HudStyle {
            align: item.style.align.or(parent.style.align),
            size: item.style.size.or(parent.style.size),
            colour: item.style.colour.or(parent.style.colour),
            ..item.style
        };
        let behind = style.background.map_or(parent.behind, |background| background.over(parent.behind));
        let content = match &item.content {
            HudContent::Panel(direction) => {
                let inherited = Inherited { style, behind, ..parent };
                let children = tree.children[index].iter().filter_map(|&child| self.widget(tree, child, inherited));
                let children: Vec<Widget> = children.collect();
                if children.is_empty() && !tree.children[index].is_empty() {
                    return None;
                }
                WidgetContent::Panel(*direction, children)
            }
            _ => self.content(item)?,
        };
        let colour = style.colour.unwrap_or(self.text.game.rules().presentation.window.text);
        let text_style =
            parent.sizes.style(style.size.unwrap_or(1)).coloured(colour).aligned(style.align.unwrap_or_default());
        let tooltip = self.text.expand(&item.tooltip);
        Some(Widget { place: item.place.clone(), style, text_style, behind, tooltip, content, span: item.span.clone() })
    }

    fn content(&mut self, item: &HudItem) -> Option<WidgetContent> {
        let HudStyle { width, height, .. } = item.style;
        let text = item.text().map(|text| self.text_of(text)).unwrap_or_default();
        let content = match &item.content {
            HudContent::Panel(_) | HudContent::Text(_) => WidgetContent::Text(text),
            HudContent::Image(id) => WidgetContent::Image(ScaledImage::new(&self.images.get(*id).image, width, height)),
            HudContent::Icons { image, count, max_icons } => {
                let count: i64 = self.text.format(count).parse().unwrap_or(0);
                let (count, label) = if count > *max_icons { (1, format!("x{count}")) } else { (count, String::new()) };
                let image = ScaledImage::new(&self.images.get(*image).image, width, height);
                WidgetContent::Icons { image, count: count.max(0) as i32, label }
            }
            HudContent::Bar { value, max, .. } => {
                let [value, max] = [value, max].map(|source| amount(&self.value(source)) as f64);
                WidgetContent::Bar {
                    fraction: if max > 0.0 { (value / max).clamp(0.0, 1.0) } else { 0.0 },
                    label: text,
                }
            }
            HudContent::List { items, max_lines } => WidgetContent::Text(self.list(items, *max_lines)),
            HudContent::Table { rows, columns, max_lines } => {
                WidgetContent::Table(self.table(rows, columns, *max_lines))
            }
            HudContent::Log(log) => {
                WidgetContent::Log { texts: self.text.game.state().values[log.variable].clone(), lines: log.lines }
            }
            HudContent::Plot(plot) => WidgetContent::Plot(self.plot(plot)),
            HudContent::Button(button) => WidgetContent::Button(self.button(button, text)),
        };
        match &content {
            WidgetContent::Text(text) if text.is_empty() => None,
            WidgetContent::Table(table) if table.rows.is_empty() => None,
            _ => Some(content),
        }
    }

    fn text_of(&mut self, text: &HudText) -> RichText {
        match text {
            HudText::Template(pieces) => self.text.expand(pieces),
            HudText::Function(function) => {
                self.text.expand(&self.scripts.run(|scripts| scripts.call_for_hud_line(function)).unwrap_or_default())
            }
        }
    }

    fn value(&mut self, source: &HudValue) -> Value {
        let game = self.text.game;
        match source {
            HudValue::Number(number) => Value::Int(*number),
            HudValue::Placeholder(TextPiece::Setting(id)) => setting_value(&game.setup().settings[*id].value),
            HudValue::Placeholder(piece) => placeholder_value(piece, game.setup(), game.world()).unwrap_or_default(),
            HudValue::Function(function) => self.scripts.run(|scripts| scripts.call_for_value(function)),
        }
    }

    /// Whether a condition holds. `false`, 0, `()` and anything empty count as false.
    fn is_true(&mut self, condition: Option<&HudValue>, default: bool) -> bool {
        condition.map_or(default, |condition| amount(&self.value(condition)) != 0)
    }

    fn button(&mut self, button: &HudButtonRules, label: RichText) -> ButtonView {
        let is_unlabelled = button.label.is_none() && button.image.is_none();
        let action_name = &self.text.game.rules().actions[button.action].name;
        ButtonView {
            action: button.action,
            label: if is_unlabelled { RichText::plain(&name_as_words(action_name)) } else { label },
            image: button.image.map(|id| ScaledImage::for_button(&self.images.get(id).image)),
            is_enabled: self.is_true(button.enabled.as_ref(), true),
            is_selected: self.is_true(button.selected.as_ref(), false),
        }
    }

    fn plot(&self, plot: &Plot) -> PlotView {
        let game = self.text.game;
        let all_lines = game.rules().presentation.plot_lines().zip(&game.state().samples);
        let own_lines = all_lines.filter(|((owner, _), _)| std::ptr::eq(*owner, plot));
        PlotView::new(plot, own_lines.map(|(_, samples)| samples.clone()))
    }

    /// One line for each item. If there are too many, the last line says how many are left out.
    fn list(&mut self, source: &HudValue, max_lines: usize) -> RichText {
        let value = self.value(source);
        let (rows, left_out) = first_rows(&value, max_lines);
        let mut text = RichText::default();
        for (index, (key, item)) in rows.into_iter().enumerate() {
            text.push_words(if index > 0 { "\n" } else { "" });
            if let Some(key) = key {
                text.push_words(&format!("{}: ", printable(key, MAX_CELL_CHARACTERS)));
            }
            text.append(self.cell(item));
        }
        if left_out > 0 {
            text.push_words(&format!("{}+{left_out}", if max_lines == 1 { " " } else { "\n" }));
        }
        text
    }

    fn table(&mut self, source: &HudValue, columns: &[TableColumn], max_lines: usize) -> TableView {
        let value = self.value(source);
        let (rows, left_out) = first_rows(&value, max_lines);
        let rows: Vec<Vec<Value>> = rows.into_iter().map(|(key, row)| cells_of_row(key, row, columns)).collect();
        let Some(column_count) = rows.iter().map(Vec::len).max() else { return TableView::default() };
        let is_numeric = |column: usize| {
            rows.iter().all(|row| matches!(row.get(column), None | Some(Value::Int(_) | Value::Nothing)))
        };
        let mut table = TableView {
            rows: rows.iter().map(|row| row.iter().map(|value| self.cell(value)).collect()).collect(),
            has_headings: columns.iter().any(|column| !column.heading.is_empty()),
            is_numeric: (0..column_count.max(columns.len())).map(is_numeric).collect(),
        };
        if table.has_headings {
            table.rows.insert(0, columns.iter().map(|column| RichText::plain(&column.heading)).collect());
        }
        if left_out > 0 && max_lines > 1 {
            table.rows.push(vec![RichText::plain(&format!("+{left_out}"))]);
        }
        table
    }

    /// How a list or table shows one value. A kind or an entity gets its icon.
    fn cell(&self, value: &Value) -> RichText {
        let rules = self.text.game.rules();
        let kind = match value {
            Value::Nothing => return RichText::default(),
            Value::Kind(kind) => *kind,
            Value::Entity(key) => key.kind,
            _ => return RichText::plain(&printable(&rules.format_value(value), MAX_CELL_CHARACTERS)),
        };
        let mut text = RichText::default();
        if rules.kinds[kind].look.is_some() {
            text.push_icon(kind);
        }
        text.push_words(&name_as_words(&rules.kinds[kind].name));
        text
    }
}

/// A setting as a condition, a number or a list. A fraction is rounded away from 0, so that it still counts as true.
fn setting_value(setting: &SettingValue) -> Value {
    match setting {
        SettingValue::Number(number) => Value::Int(*number),
        SettingValue::Fraction(number) => Value::Int(number.abs().ceil().copysign(*number) as i64),
        SettingValue::Numbers(numbers) => Value::list(numbers.iter().copied().map(Value::Int).collect()),
        SettingValue::Switch(is_on) => Value::Bool(*is_on),
        SettingValue::Text(text) => Value::Text(text.into()),
    }
}

/// A value as a number: a number itself, the size of a text or collection, 0 for `false` or `()`, and otherwise 1.
fn amount(value: &Value) -> i64 {
    match value {
        Value::Nothing => 0,
        Value::Bool(is_true) => (*is_true).into(),
        Value::Int(number) => *number,
        Value::Text(text) => text.chars().count() as i64,
        Value::List(list) => list.items.len() as i64,
        Value::Table(table) => table.items.len() as i64,
        Value::Area(area) => area.count_ones(..) as i64,
        Value::Way(_) | Value::Cell(_) | Value::Kind(_) | Value::Entity(_) => 1,
    }
}

/// The first items of a list, or entries of a table with their keys, and the number that are left out. If any are, the
/// last of several lines is kept free to say so.
fn first_rows(value: &Value, max_lines: usize) -> (Vec<(Option<&str>, &Value)>, usize) {
    let (mut rows, count): (Vec<_>, usize) = match value {
        Value::Nothing => (Vec::new(), 0),
        Value::List(list) => (list.items.iter().take(max_lines).map(|item| (None, item)).collect(), list.items.len()),
        Value::Table(table) => {
            let entries = table.items.iter().take(max_lines).map(|(key, item)| (Some(key.as_str()), item));
            (entries.collect(), table.items.len())
        }
        single => (vec![(None, single)], 1),
    };
    if count > max_lines && max_lines > 1 {
        rows.pop();
    }
    let left_out = count - rows.len();
    (rows, left_out)
}

/// The values in one row of a table. The row's key, if it has one, comes first, and takes up the first of `columns`.
fn cells_of_row(key: Option<&str>, row: &Value, columns: &[TableColumn]) -> Vec<Value> {
    let mut cells = Vec::from_iter(key.map(|key| Value::Text(key.into())));
    match row {
        Value::List(list) => cells.extend(list.items.iter().take(MAX_COLUMNS).cloned()),
        Value::Table(table) if columns.is_empty() => cells.extend(table.items.values().take(MAX_COLUMNS).cloned()),
        Value::Table(table) => {
            let wanted = columns.iter().skip(cells.len());
            cells.extend(wanted.map(|column| table.items.get(column.key.as_str()).cloned().unwrap_or_default()));
        }
        single => cells.push(single.clone()),
    }
    cells
}
