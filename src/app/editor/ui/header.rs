//! Lays out the strip at the top of the editor: the way back, the file's name, and as many buttons as fit.

use EditorCommand::{Canvas, File, Screen};

use super::metrics::{CAPTION, GAP, MAX_TEXT_CHARACTERS, Metrics, PADDING, SECTION_GAP};
use super::pane::{EditorButton, Item, Pane, PaneId};
use super::pane_builder::{fill_row, row_width, sized_buttons};
use crate::app::editor::commands::{EditorCommand, FileCommand, ScreenCommand};
use crate::app::editor::state::EditorView;
use crate::app::widgets::ACCENT;
use crate::edit::{CanvasCommand, SaveTarget};
use crate::source::printable;
use crate::view::{Rect, TextShaper, TextStyle};

/// The space above and below the header's buttons.
const MARGIN: i32 = 6;
const MIN_TITLE_WIDTH: i32 = 80;
/// In a narrower window, the button that leaves the editor has only an arrow.
const MIN_WIDTH_FOR_BACK_LABEL: i32 = 600;

/// Buttons that stay together.
pub type ButtonGroup = &'static [EditorCommand];

const HISTORY: ButtonGroup = &[EditorCommand::Undo, EditorCommand::Redo];
const CLIPBOARD: ButtonGroup = &[
    Canvas(CanvasCommand::SelectAll),
    Canvas(CanvasCommand::Cut),
    Canvas(CanvasCommand::Copy),
    Canvas(CanvasCommand::Paste),
];
const ZOOM: ButtonGroup = &[EditorCommand::Zoom(-1), EditorCommand::FitView, EditorCommand::Zoom(1)];
const FILES: ButtonGroup =
    &[File(FileCommand::New), File(FileCommand::Open), File(FileCommand::Rename), File(FileCommand::SaveAs)];
/// The button that takes the place of `FILES` where those do not fit.
const FILE_MENU: ButtonGroup = &[File(FileCommand::Menu)];
const FINISHING: ButtonGroup = &[File(FileCommand::Save), Screen(ScreenCommand::Play)];
const HELP: ButtonGroup = &[Screen(ScreenCommand::Help)];

const LEFT_TO_RIGHT: [ButtonGroup; 7] = [HISTORY, CLIPBOARD, ZOOM, FILES, FILE_MENU, FINISHING, HELP];
const MOST_NEEDED_FIRST: [ButtonGroup; 7] = [FINISHING, FILE_MENU, HISTORY, HELP, FILES, ZOOM, CLIPBOARD];

/// Cuts the header off the top of `window`. Also returns the buttons that it has no room for, which another pane shows.
pub fn cut_header(window: &mut Rect, view: EditorView, metrics: Metrics) -> (Pane, Vec<ButtonGroup>) {
    let area = window.cut_top(metrics.control_height + 2 * MARGIN);
    let is_narrow = area.width < MIN_WIDTH_FOR_BACK_LABEL;
    let spacing = if is_narrow { SECTION_GAP } else { PADDING };
    let mut strip = Rect { x: 0, y: 0, ..area }.inset(spacing, MARGIN);
    // Buttons get more room around their labels here than in a crowded pane.
    let extra_width = if is_narrow {
        0
    } else if metrics.is_roomy {
        2 * GAP
    } else {
        GAP
    };
    let width_of =
        |group: &[EditorCommand]| row_width(&sized_buttons(group, view, metrics)) + extra_width * group.len() as i32;

    let leave = [Screen(ScreenCommand::Leave)];
    let mut back = sized_buttons(&leave, view, metrics);
    if is_narrow {
        back[0].0 = EditorButton { label: "←", ..back[0].0 };
    }
    let mut items = fill_row(strip.cut_left(if is_narrow { metrics.control_height } else { width_of(&leave) }), &back);
    strip.cut_left(spacing);

    let mut room = strip.width - MIN_TITLE_WIDTH.max(area.width / 6);
    let fits = |group: &ButtonGroup| {
        room -= width_of(group) + spacing;
        if *group == FILES {
            room += width_of(FILE_MENU) + spacing;
        }
        room >= 0
    };
    let shown: Vec<ButtonGroup> = MOST_NEEDED_FIRST.into_iter().take_while(fits).collect();
    let needless = if shown.contains(&FILES) { FILE_MENU } else { FILES };
    let groups = LEFT_TO_RIGHT.into_iter().filter(|&group| group != needless);
    let (shown, left_out): (Vec<_>, Vec<_>) = groups.partition(|group| shown.contains(group));
    for group in shown.into_iter().rev() {
        items.extend(fill_row(strip.cut_right(width_of(group)), &sized_buttons(group, view, metrics)));
        strip.cut_right(spacing);
    }
    items.extend(title_items(strip, view, metrics));
    (Pane::fixed(PaneId::Header, area, items), left_out)
}

/// The file's name, and under it where the file is and whether it is saved. Each says as much as fits.
fn title_items(area: Rect, view: EditorView, metrics: Metrics) -> [(Rect, Item); 2] {
    let (document, shaper) = (view.document, &view.assets.render_assets.shaper);
    let name = printable(&document.target().file_name(), MAX_TEXT_CHARACTERS);
    let level = if view.is_collection() { format!(" · level {}", document.level() + 1) } else { String::new() };
    let (status, style) = if document.has_unsaved_work() {
        ("Unsaved", CAPTION.coloured(ACCENT))
    } else if document.is_new() {
        ("New file", CAPTION)
    } else if let SaveTarget::File(_) = document.target() {
        ("Saved", CAPTION)
    } else {
        ("No changes", CAPTION)
    };
    let location = printable(&view.location.to_string(), MAX_TEXT_CHARACTERS);
    let name_style = metrics.text.bold();
    let mut lines = Rect::around(area.centre(), area.width, name_style.line_height() + style.line_height());
    [
        label_that_fits(lines.cut_top(name_style.line_height()), name_style, &format!("{name}{level}"), &name, shaper),
        label_that_fits(lines, style, &format!("{status} · {location}"), status, shaper),
    ]
}

fn label_that_fits(area: Rect, style: TextStyle, long: &str, short: &str, shaper: &TextShaper) -> (Rect, Item) {
    let text = if shaper.width(long, style) <= area.width { long } else { short };
    (area, Item::Label(text.to_owned(), style))
}
