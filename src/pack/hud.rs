//! The items of a ruleset's HUD, and the placeholders in their text.

use super::kinds::Kinds;
use super::looks::{Colour, ImageId, Media};
use super::placeholders::{HOW_TO_SHOW_A_BRACE, Part, split_placeholders};
use super::settings::{SettingId, Settings};
use super::variables::Variables;
use crate::limits;
use crate::source::{Diagnostic, Fields, Named, Node, Span, place_among, unknown};
use crate::world::{EntityVariableId, KindId, KindSet, VariableId};

const MOST_PIECES: usize = 256;
const MOST_TEXT_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// One part of a line of HUD text.
#[derive(Debug)]
pub enum Piece {
    Text(String),
    Variable(VariableId),
    /// Of the first entity of those kinds.
    EntityVariable(KindSet, EntityVariableId),
    Setting(SettingId),
    Count(KindSet),
    Icon(KindId),
    Tick,
    Levels,
    LevelTitle,
}

/// The names that HUD text can use.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub kinds: &'a Kinds,
    pub variables: &'a Variables,
    pub settings: &'a Settings,
}

impl Vocabulary<'_> {
    pub fn parse(self, text: &str) -> Result<Vec<Piece>, String> {
        let piece = |part| match part {
            Part::Text(text) => Ok(Piece::Text(text)),
            Part::Placeholder(name) => self.piece(&name).map_err(|cause| with_advice_on_braces(cause, &name)),
        };
        let pieces: Vec<Piece> = split_placeholders(text)?.into_iter().map(piece).collect::<Result<_, _>>()?;
        if pieces.len() > MOST_PIECES || text.len() > MOST_TEXT_BYTES {
            return Err("this text is past the length limit for a line of the HUD".to_owned());
        }
        Ok(pieces)
    }

    fn piece(self, name: &str) -> Result<Piece, String> {
        let variables = self.variables.iter().map(|variable| variable.name.name.as_str());
        let settings = self.settings.iter().map(|setting| setting.name.as_str());
        if let Some(kinds) = name.strip_prefix("count:") {
            return self.kinds.group(kinds).map(Piece::Count);
        }
        if let Some(kind) = name.strip_prefix("icon:") {
            return self.kinds.named(kind).map(Piece::Icon);
        }
        if let Some((kinds, variable)) = name.split_once('.') {
            let variable = place_among("entity variable", variable, self.kinds.variables.iter().map(String::as_str))?;
            return Ok(Piece::EntityVariable(self.kinds.group(kinds)?, EntityVariableId::new(variable)));
        }
        let variable = self.variables.position(|variable| variable.name.name == name).map(Piece::Variable);
        let declared = variable.or_else(|| self.settings.position(|setting| setting.name == name).map(Piece::Setting));
        match (declared, name) {
            (Some(piece), _) => Ok(piece),
            (None, "tick") => Ok(Piece::Tick),
            (None, "levels") => Ok(Piece::Levels),
            (None, "level_title") => Ok(Piece::LevelTitle),
            _ => Err(unknown("variable", name, variables.chain(settings).chain(["tick", "levels", "level_title"]))),
        }
    }
}

/// Unless the name is a slip of the finger, the braces may have been meant as text.
fn with_advice_on_braces(cause: String, name: &str) -> String {
    if cause.ends_with('?') {
        return cause;
    }
    format!("`{{{name}}}` is read as a placeholder ({HOW_TO_SHOW_A_BRACE}, or use `escape_braces`): {cause}")
}

#[derive(Debug)]
pub enum HudContent {
    Text(Vec<Piece>),
    /// A script function that returns the text.
    Script(Named),
    /// An image repeated as often as `count` says, or once with the number when more than `most`.
    Icons {
        image: ImageId,
        count: Piece,
        most: i64,
    },
}

impl HudContent {
    pub fn script(&self) -> Option<&Named> {
        if let HudContent::Script(function) = self { Some(function) } else { None }
    }
}

#[derive(Debug)]
pub struct HudItem {
    pub x: i32,
    pub y: i32,
    pub align: Align,
    pub size: i32,
    pub colour: Option<Colour>,
    pub content: HudContent,
    pub span: Span,
}

impl HudItem {
    pub(super) fn read(fields: &mut Fields, names: Vocabulary, media: &Media) -> Result<HudItem, Diagnostic> {
        let text = fields.get("text", |node| names.parse(node.text()?).map_err(|cause| node.span.error(cause)));
        let script = fields.get("from", Node::named);
        let image = fields.get("icons", |node| media.image(node.text()?, node));
        let count = fields.get("count", |node| names.piece(node.text()?).map_err(|cause| node.span.error(cause)));
        let most = fields.get("most", |node| node.whole(1..=100)).unwrap_or(8);
        let place = |node: &Node| Ok(node.whole(0..=limits::WINDOW_SIDE)? as i32);
        let aligns =
            [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];
        Ok(HudItem {
            span: fields.node.span.clone(),
            x: fields.or_default("x", place),
            y: fields.or_default("y", place),
            align: fields.or_default("align", |node| node.choice("alignment", &aligns)),
            size: fields.get("size", |node| node.whole(1..=8)).unwrap_or(1) as i32,
            colour: fields.get("colour", Colour::read),
            content: match (text, script, image.zip(count)) {
                (Some(text), None, None) => HudContent::Text(text),
                (None, Some(script), None) => HudContent::Script(script),
                (None, None, Some((image, count))) => HudContent::Icons { image, count, most },
                (None, None, None) if fields.node.get("text").is_some() => HudContent::Text(Vec::new()),
                _ => {
                    return Err(fields
                        .node
                        .span
                        .error("a HUD item has one of `text`, `from`, or `icons` with `count`"));
                }
            },
        })
    }
}
