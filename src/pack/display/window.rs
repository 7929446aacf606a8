//! Reads a ruleset's `window`: its size and colours, and which part of the board is shown.

use super::grid_lines::GridLines;
use super::names::{LenientNames, Placeholders};
use super::offer::OfferStyle;
use crate::limits;
use crate::pack::gameplay::{NumberOrSetting, find_variable};
use crate::pack::load::resource_at;
use crate::pack::looks::{Colour, ImageId, ImageTable, Look, read_pixel_size};
use crate::source::{Diagnostic, Fields, Named, Node};
use crate::world::{KindSet, PIXELS_PER_CELL, Player, VariableId};

/// A ruleset's `window`. docs/reference/window.md describes its fields.
#[derive(Debug)]
pub struct WindowStyle {
    pub width: i32,
    pub height: i32,
    /// Whether the window opens at exactly this size, instead of growing to suit a large monitor.
    pub has_fixed_size: bool,
    /// The height in pixels that is reserved for the HUD above the board. `bottom` is the same below it.
    pub top: i32,
    pub bottom: i32,
    /// Whether the board fills the whole window, under the HUD. With `None`, the map's size decides.
    pub hud_over_board: Option<bool>,
    pub banner_y: i32,
    pub background: Colour,
    pub text: Colour,
    pub accent: Colour,
    /// The colour that marks the cell under the pointer.
    pub highlight: Colour,
    /// How long a tick takes on screen. With `None`, the ruleset's `clock` decides.
    pub frames_per_tick: Option<u32>,
    /// A picture that fills the window around the board, behind the HUD.
    pub scenery: Option<ImageId>,
    /// A look that is drawn under every cell.
    pub backdrop: Option<Look>,
    pub grid: Option<GridLines>,
    /// The colour of the marks along the edges where the board wraps.
    pub joined_edges: Option<Colour>,
    /// Set if a click walks the player's entity to a cell. The route avoids these kinds.
    pub click_to_walk_avoids: Option<KindSet>,
    /// How many people share the keyboard.
    pub people: NumberOrSetting,
    /// How many of an image's pixels span one cell, unless its look or sheet sets that.
    pub tile_size: i32,
    pub camera: CameraRules,
    pub offer: OfferStyle,
    /// The font files for the pack's texts, in order of preference.
    pub fonts: Vec<Named>,
    /// The icon of an exported page or program.
    pub icon: Option<ImageId>,
}

impl WindowStyle {
    pub fn read(fields: &mut Fields, lenient: LenientNames, images: &ImageTable) -> WindowStyle {
        let names = lenient.names;
        let mut pixels = |key, min, max, default| fields.get(key, |node| node.integer(min..=max)).unwrap_or(default);
        let width = pixels("width", 256, limits::MAX_WINDOW_SIDE_PIXELS, 480);
        let height = pixels("height", 256, limits::MAX_WINDOW_SIDE_PIXELS, 480);
        WindowStyle {
            width: width as i32,
            height: height as i32,
            top: pixels("top", 0, height / 3, 32) as i32,
            bottom: pixels("bottom", 0, height / 3, 16) as i32,
            banner_y: pixels("banner_y", 0, height, height / 2) as i32,
            has_fixed_size: fields.or_default("fixed_size", Node::boolean),
            hud_over_board: fields.get("hud_over_board", Node::boolean),
            background: fields.get("background", Colour::read).unwrap_or(Colour::BLACK),
            text: fields.get("text", Colour::read).unwrap_or(Colour::WHITE),
            accent: fields.get("accent", Colour::read).unwrap_or(Colour::hex(0xffd52e)),
            highlight: fields.get("highlight", Colour::read).unwrap_or(Colour::WHITE),
            frames_per_tick: fields.get("frames_per_tick", |node| Ok(node.integer(1..=120)? as u32)),
            scenery: fields.get("scenery", |node| images.image(node)),
            backdrop: fields
                .optional_section("backdrop", |look| Look::read(look, images, &|name| names.kinds.group(name))),
            grid: GridLines::read(fields),
            joined_edges: fields.get("joined_edges", Colour::read),
            click_to_walk_avoids: fields
                .optional_section("click_to_walk", |fields| fields.or_default("avoid", |node| lenient.kinds(node))),
            people: fields.get("people", |node| lenient.number_of_people(node)).unwrap_or(NumberOrSetting::Fixed(1.0)),
            tile_size: fields.get("tile_size", read_pixel_size).unwrap_or(PIXELS_PER_CELL),
            camera: CameraRules::read(fields, names),
            offer: fields.section("offer", OfferStyle::read),
            fonts: fields.or_default("font", read_fonts),
            icon: fields.get("icon", |node| images.image(node)),
        }
    }
}

/// The fields of `window` that choose which part of the board is shown.
#[derive(Debug)]
pub struct CameraRules {
    /// How many columns and rows are shown. `None` shows the whole board.
    pub view: Option<(i32, i32)>,
    /// The view follows the first entity of these kinds.
    pub follow: KindSet,
    pub scroll: ScrollMode,
    /// Whether cells are as large as fits, instead of a whole multiple of the art's size.
    pub fills_window: bool,
    /// On a phone, the view follows its entity if the whole board would have cells of fewer logical pixels than this.
    pub min_cell_size: i32,
    pub sight: Option<Sight>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScrollMode {
    #[default]
    Smooth,
    Screens,
}

/// Fog of war: the game variables that hold the area that the player sees now, and the area seen before.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub visible: VariableId,
    pub remembered: Option<VariableId>,
    /// How far remembered cells fade into the background, from 0 to 1.
    pub dimming: f64,
}

impl CameraRules {
    pub fn read(window: &mut Fields, names: Placeholders) -> CameraRules {
        let scrolls = [("smooth", ScrollMode::Smooth), ("screens", ScrollMode::Screens)];
        let follow = window.get("follow", |node| read_followed(node, names));
        CameraRules {
            view: window.get("view", read_view),
            follow: follow.unwrap_or_else(|| names.kinds.steered_by(|player| player == Player(0))),
            scroll: window.or_default("scroll", |node| node.choice("scroll mode", &scrolls)),
            fills_window: window.or_default("fill", Node::boolean),
            min_cell_size: window.get("min_cell_size", |node| node.integer(1..=64)).unwrap_or(16) as i32,
            sight: window.optional_section("sight", |fields| Sight::read(fields, names)).flatten(),
        }
    }
}

impl Sight {
    fn read(fields: &mut Fields, names: Placeholders) -> Option<Sight> {
        let variable = |node: &Node| node.parse_text(|name| find_variable(name, names.variables));
        let visible = fields.required("visible", variable);
        let remembered = fields.get("remembered", variable);
        let dimming = fields.get("dimming", |node| node.decimal(0.0..=1.0)).unwrap_or(0.6);
        Some(Sight { visible: visible?, remembered, dimming })
    }
}

fn read_view(node: &Node) -> Result<(i32, i32), Diagnostic> {
    let [columns, rows] = node.items() else { return Err(node.expected("columns and rows, such as (20, 14)")) };
    let side = |node: &Node| node.integer(1..=limits::MAX_BOARD_SIDE_CELLS.into()).map(|cells| cells as i32);
    Ok((side(columns)?, side(rows)?))
}

fn read_followed(node: &Node, names: Placeholders) -> Result<KindSet, Diagnostic> {
    let kinds = node.parse_text(|name| names.kinds.group(name))?;
    if kinds.iter().all(|kind| names.kinds[kind].is_tile()) {
        return Err(node.span.error("this is a tile, and the view can follow only an entity"));
    }
    Ok(kinds)
}

fn read_fonts(node: &Node) -> Result<Vec<Named>, Diagnostic> {
    if node.items().len() > limits::MAX_FONTS {
        return Err(node.span.error(format!("past the limit of {} fonts", limits::MAX_FONTS)));
    }
    node.list(|node| resource_at(node.text()?, node))
}
