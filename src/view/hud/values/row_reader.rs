//! Turns a value into the rows of a list or a table, as far as the item's lines and the frame's text allow.

use super::text_budget::TextBudget;
use crate::limits::MAX_TABLE_COLUMNS;
use crate::pack::{Rules, TableColumn};
use crate::source::{name_as_words, printable};
use crate::view::hud::widgets::{RichText, TableView};
use crate::view::text::{TextShaper, TextStyle};
use crate::world::Value;

const MAX_CELL_CHARACTERS: usize = 200;
/// The characters that are kept free for saying how many rows are left out, as in `+12`.
const COUNTER_CHARACTERS: usize = 10;

/// An item of a list, or an entry of a table with its key.
type Entry<'v> = (Option<&'v str>, &'v Value);

pub struct RowReader<'a> {
    rules: &'a Rules,
    max_lines: usize,
    budget: &'a mut TextBudget,
    /// Whether the budget has ended the rows before `max_lines` did.
    pub is_shortened: bool,
}

impl<'a> RowReader<'a> {
    pub fn new(rules: &'a Rules, max_lines: usize, budget: &'a mut TextBudget) -> RowReader<'a> {
        RowReader { rules, max_lines, budget, is_shortened: false }
    }

    /// One line for each item. If there are too many, the last line says how many are left out.
    pub fn list(&mut self, value: &Value) -> RichText {
        let (entries, count) = self.first_entries(value);
        let lines = self.rows_within_budget(&entries, |reader, (key, item)| {
            let label = key.map(|key| format!("{}: ", printable(key, MAX_CELL_CHARACTERS)));
            let mut line = RichText::plain(&label.unwrap_or_default());
            line.append(reader.cell(item));
            vec![line]
        });
        let left_out = count - lines.len();
        let mut text = RichText::default();
        for (index, line) in lines.into_iter().flatten().enumerate() {
            text.push_words(if index > 0 { "\n" } else { "" });
            text.append(line);
        }
        if left_out > 0 {
            text.push_words(&format!("{}+{left_out}", if self.max_lines == 1 { " " } else { "\n" }));
        }
        text
    }

    /// Returns `None` if the table has no rows.
    pub fn table(
        &mut self,
        value: &Value,
        columns: &[TableColumn],
        shaper: &TextShaper,
        style: TextStyle,
    ) -> Option<TableView> {
        let (entries, count) = self.first_entries(value);
        // Whether each column holds only numbers so far.
        let mut is_numeric = vec![true; columns.len()];
        let mut rows = self.rows_within_budget(&entries, |reader, (key, row)| {
            let values = cells_of_row(key, row, columns);
            is_numeric.resize(is_numeric.len().max(values.len()), true);
            for (is_numeric, value) in is_numeric.iter_mut().zip(&values) {
                *is_numeric &= matches!(value, Value::Int(_) | Value::Nothing);
            }
            values.iter().map(|value| reader.cell(value)).collect()
        });
        if rows.is_empty() {
            return None;
        }
        if count > rows.len() && self.max_lines > 1 {
            rows.push(vec![RichText::plain(&format!("+{}", count - rows.len()))]);
        }
        let has_headings = columns.iter().any(|column| !column.heading.is_empty());
        if has_headings {
            let heading = |column: &TableColumn| RichText::plain(&printable(&column.heading, MAX_CELL_CHARACTERS));
            let mut headings: Vec<RichText> = columns.iter().map(heading).collect();
            self.shorten_evenly(&mut headings, self.budget.allowance());
            self.budget.spend(length_of(&headings));
            rows.insert(0, headings);
        }
        Some(TableView::new(rows, has_headings, &is_numeric, shaper, style))
    }

    /// The entries that have a line, and the number of all of them. If any are left out, the last of several lines is
    /// kept free to say so.
    fn first_entries<'v>(&self, value: &'v Value) -> (Vec<Entry<'v>>, usize) {
        let max_lines = self.max_lines;
        let (mut entries, count): (Vec<_>, usize) = match value {
            Value::Nothing => (Vec::new(), 0),
            Value::List(list) => {
                (list.items.iter().take(max_lines).map(|item| (None, item)).collect(), list.items.len())
            }
            Value::Table(table) => {
                let entries = table.items.iter().take(max_lines).map(|(key, item)| (Some(key.as_str()), item));
                (entries.collect(), table.items.len())
            }
            single => (vec![(None, single)], 1),
        };
        if count > max_lines && max_lines > 1 {
            entries.pop();
        }
        (entries, count)
    }

    /// The cells of as many entries as the budget allows. The first entry always gets a row, which may be shortened.
    fn rows_within_budget(
        &mut self,
        entries: &[Entry],
        mut cells_of: impl FnMut(&Self, Entry) -> Vec<RichText>,
    ) -> Vec<Vec<RichText>> {
        let mut allowance = self.budget.allowance().saturating_sub(COUNTER_CHARACTERS);
        let mut rows = Vec::new();
        for &entry in entries {
            let mut row = cells_of(self, entry);
            if rows.is_empty() {
                self.shorten_evenly(&mut row, allowance);
            } else if length_of(&row) > allowance {
                self.is_shortened = true;
                break;
            }
            allowance = allowance.saturating_sub(length_of(&row));
            self.budget.spend(length_of(&row));
            rows.push(row);
        }
        rows
    }

    fn shorten_evenly(&mut self, row: &mut [RichText], allowance: usize) {
        if length_of(row) > allowance {
            let share = allowance / row.len().max(1);
            row.iter_mut().for_each(|cell| cell.shorten_to(share));
            self.is_shortened = true;
        }
    }

    /// How a list or table shows one value. A kind or an entity gets its icon.
    fn cell(&self, value: &Value) -> RichText {
        let rules = self.rules;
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

/// The characters that a row counts for: those of its cells, and a break between each cell and the next or a new line.
fn length_of(row: &[RichText]) -> usize {
    row.iter().map(|cell| cell.length() + 1).sum::<usize>().max(1)
}

/// The values in one row of a table. The row's key, if it has one, comes first, and takes up the first of `columns`.
fn cells_of_row(key: Option<&str>, row: &Value, columns: &[TableColumn]) -> Vec<Value> {
    let mut cells = Vec::from_iter(key.map(|key| Value::Text(key.into())));
    match row {
        Value::List(list) => cells.extend(list.items.iter().take(MAX_TABLE_COLUMNS).cloned()),
        Value::Table(table) if columns.is_empty() => {
            cells.extend(table.items.values().take(MAX_TABLE_COLUMNS).cloned())
        }
        Value::Table(table) => {
            let wanted = columns.iter().skip(cells.len());
            cells.extend(wanted.map(|column| table.items.get(column.key.as_str()).cloned().unwrap_or_default()));
        }
        single => cells.push(single.clone()),
    }
    cells
}
