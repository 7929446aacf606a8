//! Works out what each HUD item shows at one moment of a game.

use super::row_reader::RowReader;
use super::score_rows::score_table;
use super::text_budget::TextBudget;
use super::text_expander::TextExpander;
use crate::game::placeholder_value;
use crate::limits;
use crate::pack::{
    Colour, HudButtonRules, HudContent, HudItem, HudPlace, HudStyle, HudText, HudTree, HudValue, Plot, SettingValue,
    TextPiece,
};
use crate::source::name_as_words;
use crate::view::board::{DrawingScripts, RenderAssets};
use crate::view::hud::widgets::{
    ButtonView, MAX_LOG_TEXT_CHARACTERS, PlotView, RichText, ScaledImage, TextSizes, Widget, WidgetContent,
};
use crate::view::text::{ELLIPSIS, TextStyle};
use crate::world::Value;

/// What each line of a log counts for in the budget, since its texts are not wrapped until it is drawn.
const LOG_LINE_CHARACTERS: usize = 40;

pub struct HudEvaluator<'a, 's> {
    pub text: TextExpander<'a>,
    pub assets: &'a RenderAssets,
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
        self.evaluate_on(self.text.game.rules().presentation.window.background.over(Colour::BLACK), tree, sizes)
    }

    /// Does the same as `evaluate`, for items that have the opaque colour `behind` under them.
    pub fn evaluate_on(&mut self, behind: Colour, tree: &HudTree, sizes: TextSizes) -> Vec<Widget> {
        let window = &self.text.game.rules().presentation.window;
        let (mut tree_budget, mut canvas_budget) = (TextBudget::for_tree(), TextBudget::for_canvas(window));
        let root = |&index: &usize| {
            let (sizes, budget) = match tree.items[index].place {
                // The functions of an item that follows the pointer can count on `game.hovered` being a cell.
                HudPlace::Pointer if self.scripts.hovered().is_none() => return None,
                HudPlace::Canvas { .. } => (TextSizes::Canvas, &mut canvas_budget),
                _ => (sizes, &mut tree_budget),
            };
            self.widget(tree, index, Inherited { style: HudStyle::default(), sizes, behind }, budget)
        };
        tree.roots.iter().filter_map(root).collect()
    }

    /// Returns `None` if the item is hidden, or has nothing to show.
    fn widget(&mut self, tree: &HudTree, index: usize, parent: Inherited, budget: &mut TextBudget) -> Option<Widget> {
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
        let colour = style.colour.unwrap_or(self.text.game.rules().presentation.window.text);
        let text_style =
            parent.sizes.style(style.size.unwrap_or(1)).coloured(colour).aligned(style.align.unwrap_or_default());
        let (content, is_shortened) = match &item.content {
            HudContent::Panel(direction) => {
                let inherited = Inherited { style, behind, ..parent };
                let children =
                    tree.children[index].iter().filter_map(|&child| self.widget(tree, child, inherited, budget));
                let children: Vec<Widget> = children.collect();
                if children.is_empty() && !tree.children[index].is_empty() {
                    return None;
                }
                (WidgetContent::Panel(*direction, children), false)
            }
            _ => self.content(item, text_style, budget)?,
        };
        // A tooltip is outside the budget, since only one is drawn.
        let mut tooltip = self.text.expand(&item.tooltip);
        tooltip.shorten_to(limits::MAX_DRAWN_CHARACTERS);
        Some(Widget {
            item: index,
            place: item.place.clone(),
            style,
            sizes: parent.sizes,
            text_style,
            behind,
            tooltip,
            content,
            is_shortened,
            span: item.span.clone(),
        })
    }

    /// What an item shows, and whether the budget has shortened that.
    fn content(&mut self, item: &HudItem, style: TextStyle, budget: &mut TextBudget) -> Option<(WidgetContent, bool)> {
        let HudStyle { width, height, .. } = item.style;
        let rules = self.text.game.rules();
        let mut text = item.text().map(|text| self.text_of(text)).unwrap_or_default();
        let mut is_shortened = budget.fit(&mut text);
        let content = match &item.content {
            HudContent::Panel(_) | HudContent::Text(_) => WidgetContent::Text(text),
            HudContent::Image(id) => {
                WidgetContent::Image(ScaledImage::new(&self.assets.images.get(*id).image, width, height))
            }
            HudContent::Icons { image, count, max_icons } => {
                let count: i64 = self.text.format(count).parse().unwrap_or(0);
                let (count, label) = if count > *max_icons { (1, format!("x{count}")) } else { (count, String::new()) };
                let image = ScaledImage::new(&self.assets.images.get(*image).image, width, height);
                WidgetContent::Icons { image, count: count.max(0) as i32, gap: 0, label }
            }
            HudContent::Bar { value, max, .. } => {
                let [value, max] = [value, max].map(|source| self.value(source).amount() as f64);
                WidgetContent::Bar {
                    fraction: if max > 0.0 { (value / max).clamp(0.0, 1.0) } else { 0.0 },
                    label: text,
                }
            }
            HudContent::List { items, max_lines } => {
                let mut reader = RowReader::new(rules, *max_lines, budget);
                let lines = reader.list(&self.value(items));
                is_shortened = reader.is_shortened;
                WidgetContent::Text(lines)
            }
            HudContent::Table { rows, columns, max_lines } => {
                let mut reader = RowReader::new(rules, *max_lines, budget);
                let table = reader.table(&self.value(rows), columns, &self.assets.shaper, style)?;
                is_shortened = reader.is_shortened;
                WidgetContent::Table(table)
            }
            HudContent::Scores(places) => {
                WidgetContent::Table(score_table(self.text.records, *places, budget, &self.assets.shaper, style))
            }
            HudContent::Log(_) if budget.is_spent() => {
                is_shortened = true;
                WidgetContent::Text(RichText::plain(ELLIPSIS))
            }
            HudContent::Log(log) => {
                let texts = self.text.game.state().values[log.variable].clone();
                let newest = if let Value::List(list) = &texts { list.items.last() } else { Some(&texts) };
                let newest_length = if let Some(Value::Text(text)) = newest { text.chars().count() } else { 0 };
                budget.spend(newest_length.min(MAX_LOG_TEXT_CHARACTERS) + log.lines * LOG_LINE_CHARACTERS);
                WidgetContent::Log { texts, lines: log.lines }
            }
            HudContent::Plot(plot) => WidgetContent::Plot(self.plot(plot)),
            HudContent::Button(button) => WidgetContent::Button(self.button(button, text)),
        };
        match &content {
            WidgetContent::Text(text) if text.is_empty() => None,
            _ => Some((content, is_shortened)),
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
            HudValue::Conditions(conditions) => {
                let format = |value: &Value| game.rules().format_value(value);
                Value::Bool(conditions.iter().all(|condition| condition.holds(|source| self.value(source), format)))
            }
        }
    }

    /// Whether a condition holds. `false`, 0, `()` and anything empty count as false.
    pub fn is_true(&mut self, condition: Option<&HudValue>, default: bool) -> bool {
        condition.map_or(default, |condition| self.value(condition).amount() != 0)
    }

    fn button(&mut self, button: &HudButtonRules, label: RichText) -> ButtonView {
        let is_unlabelled = button.label.is_none() && button.image.is_none();
        let action_name = &self.text.game.rules().actions[button.action].name;
        ButtonView {
            action: button.action,
            label: if is_unlabelled { RichText::plain(&name_as_words(action_name)) } else { label },
            image: button.image.map(|id| ScaledImage::for_button(&self.assets.images.get(id).image)),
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
