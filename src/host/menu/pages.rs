//! Draws the menu.

use super::entry::{Entry, Row, RowText};
use super::{Menu, Page};
use crate::host::Desk;
use crate::pack::{Align, Colour, Command, Report, printable};
use crate::view::{DrawList, GLYPH_WIDTH, Line, Rect};

const WIDTH: i32 = 720;
const HEIGHT: i32 = 540;
const LIST: Rect = Rect { x: 24, y: 96, width: 312, height: 280 };
const DETAILS: Rect = Rect { x: 24, y: 392, width: 672, height: 120 };
const PREVIEW: Rect = Rect { x: 360, y: 84, width: 336, height: 296 };
const ROW_HEIGHT: i32 = 28;

const BACKGROUND: Colour = Colour::hex(0x10141f);
const RAISED: Colour = Colour::hex(0x1c2336);
const ACCENT: Colour = Colour::hex(0x5fd69b);

/// A line of the list on the left.
struct Item {
    name: String,
    note: String,
}

fn item(name: &str, note: &str) -> Item {
    Item { name: name.to_owned(), note: note.to_owned() }
}

impl Menu {
    pub fn draw(&self, desk: &Desk) -> DrawList {
        let mut list = DrawList::new(WIDTH, HEIGHT, BACKGROUND, &self.font);
        list.fill(Rect::new(0, 0, WIDTH, 68), RAISED);
        list.fill(Rect::new(0, 68, WIDTH, 2), ACCENT);
        list.sprite(&self.icon, Rect::new(20, 2, 64, 64), Colour::WHITE);
        list.text((96, 16), Align::Left, 4, Colour::WHITE, "GRIDLING");
        let (heading, hints) = match &self.page {
            Page::Games => self.draw_games(&mut list),
            Page::Options { row, typed } => {
                draw_options(&mut list, &self.entries[self.selected], *row, typed.as_deref())
            }
            Page::Mods { row } => self.draw_mods(&mut list, *row, desk),
        };
        list.text((WIDTH - 24, 26), Align::Right, 2, ACCENT, &printable(heading, 28));
        let more = self.bindings.hints(&[(Command::Mute, "mute"), (Command::Fullscreen, "full screen")]);
        list.fill(Rect::new(0, HEIGHT - 22, WIDTH, 22), RAISED);
        list.text((WIDTH / 2, HEIGHT - 16), Align::Centre, 1, Colour::MUTED, &format!("{hints}  {more}"));
        list
    }

    /// Each page gives its heading and its key hints.
    fn draw_games(&self, list: &mut DrawList) -> (&str, &str) {
        let note = |entry: &Entry| {
            if entry.is_broken() {
                "ERROR"
            } else if entry.rows().contains(&Row::Continue) {
                "saved"
            } else {
                ""
            }
        };
        let games = self.entries.iter().map(|entry| item(entry.title(), note(entry)));
        let on = self.mods_on;
        let others = [item("Mods", &if on > 0 { format!("{on} on") } else { String::new() }), item("Quit", "")];
        draw_items(list, &games.chain(others).collect::<Vec<_>>(), self.selected);
        let Some(entry) = self.entries.get(self.selected) else {
            let about = if self.selected == self.entries.len() {
                "Switch mods on and off, and put them in order."
            } else {
                "Games in progress are kept."
            };
            draw_lines(list, DETAILS, &[Line { size: 2, ..Line::left(about, Colour::WHITE) }]);
            list.sprite(&self.icon, Rect::around(PREVIEW.centre(), 160, 160), Colour::WHITE);
            return ("", "Up/Down choose  Enter select");
        };
        let description = entry.setup().map_or("", |setup| &setup.rules.description);
        draw_game(list, entry, Row::Continue, description);
        ("Choose a game", "Up/Down choose  Enter play  Right options")
    }

    fn draw_mods(&self, list: &mut DrawList, row: usize, desk: &Desk) -> (&str, &str) {
        let label = |found: &super::InstalledMod| {
            found.manifest.as_ref().map_or(found.folder_name.clone(), |manifest| manifest.name.clone())
        };
        let note = |at: usize, found: &super::InstalledMod| match (found.faults.check(), found.is_on) {
            (Err(_), is_on) => if is_on { "on, ERROR" } else { "ERROR" }.to_owned(),
            (Ok(()), true) => format!("on, {}", at + 1),
            (Ok(()), false) => "off".to_owned(),
        };
        draw_items(
            list,
            &self.mods.iter().enumerate().map(|(at, found)| item(&label(found), &note(at, found))).collect::<Vec<_>>(),
            row,
        );
        let mut layers = vec![Line::left("Layers in force, lowest first", ACCENT)];
        for entry in &self.entries {
            layers.extend([Line::gap(), Line::left(entry.title(), Colour::WHITE)]);
            layers.extend(
                entry
                    .is_broken()
                    .then(|| Line::left(" ERROR: select it in the list of games to see why", Colour::FAULT)),
            );
            layers.extend(layer_labels(entry).iter().map(|label| Line::left(&format!(" {label}"), Colour::MUTED)));
        }
        draw_lines(list, Rect { height: PREVIEW.height + 8, ..PREVIEW }, &layers);
        let mut lines = Vec::new();
        if let Some(found) = self.mods.get(row) {
            let about = found.manifest.iter().map(|manifest| format!("{}  {}", manifest.label(), manifest.description));
            lines.extend(about.map(|about| Line::left(&about, Colour::WHITE)).chain(fault_lines(&found.faults)));
        }
        let folder = format!(
            "Mods are folders in {}. Where two collide, the later one wins.",
            desk.data.mods_folder().display()
        );
        lines.extend([Line::gap(), Line::left(&folder, Colour::MUTED)]);
        draw_lines(list, DETAILS, &lines);
        if self.mods.is_empty() {
            draw_lines(list, LIST, &[Line { size: 2, ..Line::left("No mods installed", Colour::MUTED) }]);
        }
        ("Mods", "Up/Down choose  Enter on/off  Left/Right earlier/later  Esc back")
    }
}

fn draw_options<'a>(list: &mut DrawList, entry: &'a Entry, at: usize, typed: Option<&str>) -> (&'a str, &'a str) {
    let rows = entry.rows();
    let option = |(number, &row): (usize, &Row)| match (entry.describe(row), typed.filter(|_| number == at)) {
        (RowText { name, .. }, Some(typed)) => {
            item(&name, &format!("{}_", &typed[typed.floor_char_boundary(typed.len().saturating_sub(22))..]))
        }
        (RowText { name, value, .. }, None) if number == at && !value.is_empty() => {
            item(&name, &format!("< {} >", printable(&value, 18)))
        }
        (RowText { name, value, .. }, None) => item(&name, &printable(&value, 18)),
    };
    draw_items(list, &rows.iter().enumerate().map(option).collect::<Vec<_>>(), at);
    let about = rows.get(at).map(|&row| entry.describe(row).about).unwrap_or_default();
    draw_game(list, entry, rows.get(at).copied().unwrap_or(Row::NewGame), &about);
    let hints = match rows.get(at) {
        _ if typed.is_some() => "Type a value, or nothing for the default  Enter set  Esc cancel",
        Some(Row::Setting(_)) => "Up/Down choose  Left/Right change  Enter type a value  Esc back",
        _ => "Up/Down choose  Left/Right change  Enter play  Esc back",
    };
    (entry.title(), hints)
}

/// A game's preview and details, or its error.
fn draw_game(list: &mut DrawList, entry: &Entry, row: Row, about: &str) {
    if entry.is_broken() {
        list.text(PREVIEW.centre(), Align::Centre, 2, Colour::FAULT, "This does not load");
        // A refused option has no file to point into.
        let plain = entry.faults.errors().map(|fault| Line::left(&fault.message, Colour::FAULT));
        let is_option = entry
            .faults
            .errors()
            .all(|fault| fault.span.as_ref().is_some_and(|span| span.source.name.starts_with("--set")));
        return draw_lines(list, DETAILS, &if is_option { plain.collect() } else { fault_lines(&entry.faults) });
    }
    let Some(loaded) = &entry.loaded else { return };
    let preview = loaded.preview(row);
    let (width, height) = (preview.width, preview.height);
    let scale =
        (f64::from(PREVIEW.width) / f64::from(width)).min(f64::from(PREVIEW.height) / f64::from(height)).min(1.0);
    let frame = Rect::around(PREVIEW.centre(), (f64::from(width) * scale) as i32, (f64::from(height) * scale) as i32);
    list.fill(frame.grown(3), RAISED);
    list.sprite(preview, frame, Colour::WHITE);
    let best = loaded.best.as_ref().map_or("No best result yet".to_owned(), |best| format!("Best: {best}"));
    let layers = format!("Layers: {}", layer_labels(entry).join("; "));
    let lines = [
        Line { size: 2, ..Line::left(about, Colour::WHITE) },
        Line { size: 2, ..Line::left(&best, ACCENT) },
        Line::gap(),
        Line::left(&layers, Colour::MUTED),
    ];
    draw_lines(list, DETAILS, &lines);
}

/// The layers of rules, and the mods that only replace files.
fn layer_labels(entry: &Entry) -> Vec<String> {
    let Some(setup) = entry.setup() else { return Vec::new() };
    let labels: Vec<String> = setup.rules.layers.iter().map(|layer| layer.label()).collect();
    let mods = setup.rules.mods.iter().map(|stamp| format!("the mod {}", stamp.label()));
    let replacing: Vec<String> = mods
        .filter(|name| !labels.iter().any(|label| label.ends_with(name)))
        .map(|name| format!("files from {name}"))
        .collect();
    [labels, replacing].concat()
}

fn fault_lines(report: &Report) -> Vec<Line> {
    report.errors().take(2).flat_map(|fault| Line::of_fault(fault, DETAILS.width)).collect()
}

/// Scrolls to keep the selected item in view. An arrow marks it, as well as a colour.
fn draw_items(list: &mut DrawList, items: &[Item], selected: usize) {
    let visible = (LIST.height / ROW_HEIGHT) as usize;
    let first = (selected + 2).min(items.len()).saturating_sub(visible);
    for (row, (at, Item { name, note })) in (0..).zip(items.iter().enumerate().skip(first).take(visible)) {
        let y = LIST.y + row * ROW_HEIGHT;
        if at == selected {
            list.fill(Rect::new(LIST.x - 8, y - 4, LIST.width + 16, ROW_HEIGHT - 2), RAISED);
            list.text((LIST.x - 2, y), Align::Left, 2, ACCENT, ">");
        }
        let room = (LIST.width - 16 - (note.chars().count() as i32 + 1) * GLYPH_WIDTH) / GLYPH_WIDTH;
        let size = if name.chars().count() as i32 * 2 <= room { 2 } else { 1 };
        let colour = if at == selected { Colour::WHITE } else { Colour::MUTED };
        list.text(
            (LIST.x + 16, y + 5 * (2 - size)),
            Align::Left,
            size,
            colour,
            &printable(name, (room - 3).max(4) as usize),
        );
        list.text(
            (LIST.x + LIST.width, y + 5),
            Align::Right,
            1,
            if note.contains("ERROR") { Colour::FAULT } else { ACCENT },
            note,
        );
    }
    if first + visible < items.len() {
        list.text((LIST.centre().0, LIST.y + LIST.height - 4), Align::Centre, 1, Colour::MUTED, "v more v");
    }
}

fn draw_lines(list: &mut DrawList, area: Rect, lines: &[Line]) {
    Line::draw_all(&Line::fit(lines, area.width, area.height), list, area);
}
