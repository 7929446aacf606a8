//! The fields of a ruleset's `window` that say which part of the board is shown.

use super::placeholders::Placeholders;
use crate::limits;
use crate::pack::gameplay::variable_among;
use crate::source::{Diagnostic, Fields, Node};
use crate::world::{KindSet, Player, VariableId};

#[derive(Debug)]
pub struct CameraRules {
    /// Columns and rows. Without it the whole board is shown.
    pub view: Option<(i32, i32)>,
    /// The view keeps to the first entity of these kinds.
    pub follow: KindSet,
    pub scroll: ScrollMode,
    /// Whether cells are as large as fits, and not a whole multiple of the art's.
    pub fills_window: bool,
    pub sight: Option<Sight>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ScrollMode {
    #[default]
    Smooth,
    Screens,
}

/// The game's variables that hold what the player sees now, and has seen.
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
            scroll: window.or_default("scroll", |node| node.choice("way to scroll", &scrolls)),
            fills_window: window.or_default("fill", Node::switch),
            sight: window.section_if("sight", |fields| Sight::read(fields, names)).flatten(),
        }
    }
}

impl Sight {
    fn read(fields: &mut Fields, names: Placeholders) -> Option<Sight> {
        let variable =
            |node: &Node| variable_among(node.text()?, names.variables).map_err(|cause| node.span.error(cause));
        let visible = fields.required("visible", variable);
        let remembered = fields.get("remembered", variable);
        let dimming = fields.get("dimming", |node| node.decimal(0.0..=1.0)).unwrap_or(0.6);
        Some(Sight { visible: visible?, remembered, dimming })
    }
}

fn read_view(node: &Node) -> Result<(i32, i32), Diagnostic> {
    let [columns, rows] = node.items() else { return Err(node.expected("columns and rows, such as (20, 14)")) };
    let side = |node: &Node| node.whole(1..=limits::BOARD_SIDE.into()).map(|cells| cells as i32);
    Ok((side(columns)?, side(rows)?))
}

fn read_followed(node: &Node, names: Placeholders) -> Result<KindSet, Diagnostic> {
    let kinds = names.kinds.group(node.text()?).map_err(|cause| node.span.error(cause))?;
    if kinds.iter().all(|kind| names.kinds[kind].is_tile()) {
        return Err(node.span.error("this is a tile, and the view can follow only an entity"));
    }
    Ok(kinds)
}
