//! Reads a ruleset's `screens`: its title, messages and endings, which are made of the HUD's items.

use index_vec::IndexVec;

use super::events::{EventId, EventRules};
use super::hud::{HudContent, HudItem, HudNames, HudPlace, HudTree, HudValue, read_frames};
use super::names::{LenientNames, TextPiece};
use crate::limits;
use crate::pack::looks::{Align, Colour, ImageId, Look, escape_braces};
use crate::source::{Diagnostic, Fields, LayerId, Named, Node, NodeData, Span, unknown_name};

/// The fields that a screen has in common with an event.
const EVENT_FIELDS: [&str; 3] = ["sound", "music", "effect"];
/// The fields of an effect that need no board.
const EFFECT_FIELDS: [&str; 4] = ["flash", "shake", "look", "lasts"];
/// A title shows this much of the game's description, which keeps it within the limit on a HUD text.
const MAX_DEFAULT_TEXT_CHARACTERS: usize = 250;
/// The fields of a HUD item that a screen cannot use, each with the reason.
const REFUSED_ITEM_FIELDS: [(&str, &str); 5] = [
    ("button", "a screen has no buttons, because any key, click or tap passes it"),
    ("tooltip", "a screen has no tooltips"),
    ("plot", "only the HUD can show a plot"),
    ("x", "an item of a screen is not placed by pixel; use `side`, or a panel"),
    ("y", "an item of a screen is not placed by pixel; use `side`, or a panel"),
];

/// A title, message or ending of a pack. It is only shown, and is no part of a game's state.
#[derive(Debug)]
pub struct PackScreen {
    pub name: Named,
    /// When the engine shows the screen. With `None`, only an event does.
    pub trigger: Option<ScreenTrigger>,
    /// The screen is skipped unless this is true.
    pub when: Option<HudValue>,
    /// With `None`, the trigger decides how much of the board shows through the window's background.
    pub background: Option<Colour>,
    /// A picture that fills the window, over the background.
    pub scenery: Option<ImageId>,
    /// A look that is tiled over the background.
    pub backdrop: Option<Look>,
    /// The entry of `Presentation::events` that has the screen's sound, music and effect. No game can emit it.
    pub event: EventId,
    /// The screen passes by itself after this many frames.
    pub lasts: Option<u32>,
    pub prompt: ScreenPrompt,
    /// If this is true, passing the screen starts the next level, or after a loss a new game, without the end screen.
    pub skips_end_screen: Option<HudValue>,
    pub has_pixel_font: bool,
    pub items: HudTree,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenTrigger {
    Title,
    BeforeLevel,
    AfterLevel,
    /// The last level has been won.
    Ending,
    Lost,
}

/// The line that tells the player how to pass a screen.
#[derive(Debug)]
pub enum ScreenPrompt {
    Hidden,
    /// The engine words the line for the input device in use.
    Standard,
    Text(Vec<TextPiece>),
}

impl ScreenTrigger {
    const NAMED: [(&str, ScreenTrigger); 5] = [
        ("title", ScreenTrigger::Title),
        ("before_level", ScreenTrigger::BeforeLevel),
        ("after_level", ScreenTrigger::AfterLevel),
        ("ending", ScreenTrigger::Ending),
        ("lost", ScreenTrigger::Lost),
    ];

    /// The default `size` of the first text, if that is a heading on this sort of screen.
    fn heading_size(self) -> Option<i32> {
        match self {
            ScreenTrigger::Title => Some(6),
            ScreenTrigger::Ending | ScreenTrigger::Lost => Some(4),
            ScreenTrigger::BeforeLevel | ScreenTrigger::AfterLevel => None,
        }
    }
}

impl PackScreen {
    /// Reads all screens, and adds an entry to `events` for each. `accent` is the colour of their headings.
    pub fn read_all(
        ruleset: &mut Fields,
        names: HudNames,
        accent: Colour,
        events: &mut IndexVec<EventId, EventRules>,
    ) -> Vec<PackScreen> {
        let screens = ruleset.table("screens", limits::MAX_SCREENS, |ruleset, name, node| {
            let names = HudNames { screen: Some(name), ..names };
            let name = Named { name: name.to_owned(), span: node.key_span(name) };
            Ok(ruleset.nested(node, |fields| PackScreen::read(fields, name, names, accent, events)))
        });
        for wanted in events.iter().filter_map(|event| event.screen.as_ref()) {
            // An event may still name a screen that a mod has removed.
            if ruleset.node.entries_in("screens").iter().all(|(name, _)| *name != wanted.name) {
                let known = screens.iter().map(|screen| screen.name.name.as_str());
                ruleset.report(wanted.span.error(unknown_name("screen", &wanted.name, known)));
            }
        }
        screens
    }

    fn read(
        fields: &mut Fields,
        name: Named,
        names: HudNames,
        accent: Colour,
        events: &mut IndexVec<EventId, EventRules>,
    ) -> PackScreen {
        let lenient = LenientNames { names: names.placeholders, ruleset: names.ruleset };
        let trigger = fields.get("on", |node| node.choice("moment", &ScreenTrigger::NAMED));
        let lasts = fields.get("lasts", |node| read_frames(node, 1));
        let prompt = fields.get("prompt", |node| match node.data {
            NodeData::Bool(true) => Ok(ScreenPrompt::Standard),
            NodeData::Bool(false) => Ok(ScreenPrompt::Hidden),
            NodeData::Text(_) => lenient.text(node).map(ScreenPrompt::Text),
            _ => Err(node.expected("a text, true or false")),
        });
        let find_kinds = |name: &str| names.placeholders.kinds.group(name);
        let mut items = read_items(fields, names, trigger);
        apply_default_styles(&mut items, trigger, accent);
        let backdrop = fields.optional_section("backdrop", |look| Look::read(look, names.images, &find_kinds));
        let event = read_event(fields, &name.name, lenient, names);
        let looks = backdrop.iter().chain(event.effect.iter().flat_map(|effect| &effect.look));
        for (variable, span) in looks.flat_map(Look::variables) {
            fields.report(span.error(format!("a screen's looks read no variables, so this cannot use `{variable}`")));
        }
        PackScreen {
            trigger,
            when: fields.get("when", |node| read_condition(node, lenient, names)),
            background: fields.get("background", Colour::read),
            scenery: fields.get("scenery", |node| names.images.image(node)),
            backdrop,
            event: events.push(event),
            lasts,
            prompt: prompt.unwrap_or(if lasts.is_some() { ScreenPrompt::Hidden } else { ScreenPrompt::Standard }),
            skips_end_screen: fields.get("skip_end_screen", |node| match trigger {
                Some(ScreenTrigger::AfterLevel | ScreenTrigger::Lost) => read_condition(node, lenient, names),
                _ => Err(node.span.error("only a screen on `\"after_level\"` or `\"lost\"` can skip the end screen")),
            }),
            has_pixel_font: fields.or_default("pixel_font", Node::boolean),
            items,
            name,
        }
    }

    /// The script functions that the screen and its items call.
    pub fn functions(&self) -> impl Iterator<Item = &Named> {
        self.items.items.iter().flat_map(HudItem::functions).chain(self.condition_functions())
    }

    /// The functions in those fields that could also have named a variable.
    pub fn value_functions(&self) -> impl Iterator<Item = &Named> {
        let of_items = self.items.items.iter().flat_map(HudItem::value_functions);
        of_items.chain(self.condition_functions())
    }

    fn condition_functions(&self) -> impl Iterator<Item = &Named> {
        self.when.iter().chain(&self.skips_end_screen).flat_map(HudValue::functions)
    }

    /// The number of frames after which the screen's items show nothing new.
    pub fn length(&self) -> u32 {
        self.items.items.iter().map(|item| item.animation.end()).max().unwrap_or(0)
    }
}

/// Reads a condition of a screen. If a mod has removed what it names, it is false, as for a HUD item.
fn read_condition(node: &Node, lenient: LenientNames, names: HudNames) -> Result<HudValue, Diagnostic> {
    let as_item = table_at(&node.span, vec![("when".to_owned(), node.clone())]);
    if lenient.hud_item(as_item, names.actions).is_some() {
        HudValue::read(node, names.placeholders)
    } else {
        Ok(HudValue::Number(0))
    }
}

/// Reads the screen's sound, music and effect with the reader of events.
fn read_event(screen: &mut Fields, name: &str, lenient: LenientNames, names: HudNames) -> EventRules {
    let present = EVENT_FIELDS.into_iter().filter_map(|key| Some((key.to_owned(), screen.get(key, Ok)?.clone())));
    let mut shared: Vec<(String, Node)> = present.collect();
    for (_, effect) in shared.iter_mut().filter(|(key, _)| key == "effect") {
        let NodeData::Table(fields) = &mut effect.data else { continue };
        for (key, node) in fields.extract_if(.., |(key, _)| !EFFECT_FIELDS.contains(&key.as_str())) {
            let message = format!("a screen's effect has only `flash`, `shake`, `look` and `lasts`, and no `{key}`");
            screen.report(node.key_span(&key).error(message));
        }
    }
    let mut event = EventRules { is_of_screen: true, ..EventRules::new(&format!("screens.{name}"), "") };
    screen.nested(&table_at(&screen.node.span, shared), |fields| event.read(fields, lenient, names.images));
    event
}

fn read_items(screen: &mut Fields, names: HudNames, trigger: Option<ScreenTrigger>) -> HudTree {
    let mut entries = screen.table("items", limits::MAX_SCREEN_ITEMS, |screen, name, node| {
        check_item_fields(node)?;
        Ok((name.to_owned(), centred_by_default(node.clone(), &screen.node.span)))
    });
    if trigger == Some(ScreenTrigger::Title) && screen.node.get("items").is_none() {
        entries = default_title_items(names);
    }
    HudTree::read(screen, entries, &[], names)
}

fn check_item_fields(item: &Node) -> Result<(), Diagnostic> {
    for (field, reason) in REFUSED_ITEM_FIELDS {
        if let Some(node) = item.get_present(field) {
            return Err(node.key_span(field).error(reason));
        }
    }
    Ok(())
}

/// Gives an item that has no place the side `centre`, since the HUD's reader would take it to be placed by pixel.
fn centred_by_default(mut item: Node, span: &Span) -> Node {
    let has_place = HudPlace::TREE_FIELDS.iter().any(|field| item.get_present(field).is_some());
    if !has_place && let NodeData::Table(fields) = &mut item.data {
        fields.retain(|(key, _)| key != "side");
        fields.push(("side".to_owned(), text_at(span, "centre".to_owned())));
    }
    item
}

/// The items of a title that has none of its own: the ruleset's `title` and `description`.
fn default_title_items(names: HudNames) -> Vec<(String, Node)> {
    let (ruleset, layers) = (names.ruleset, names.placeholders.layers);
    let game = &layers[layers.last_idx()].ruleset;
    // A title is not inherited from a parent, and a game without one goes by its name.
    let title = ruleset.get("title").filter(|node| layers[node.layer].ruleset == *game);
    let title = title.and_then(|node| node.text().ok()).unwrap_or(game);
    let description = ruleset.get("description").and_then(|node| node.text().ok()).unwrap_or_default();
    let item = |(name, words): (&str, &str)| {
        let span = &ruleset.get(name).unwrap_or(ruleset).span;
        let words: String = words.chars().take(MAX_DEFAULT_TEXT_CHARACTERS).collect();
        let item = table_at(span, vec![("text".to_owned(), text_at(span, escape_braces(&words)))]);
        (name.to_owned(), centred_by_default(item, span))
    };
    [("title", title), ("description", description)].map(item).into()
}

fn text_at(span: &Span, text: String) -> Node {
    Node { data: NodeData::Text(text), span: span.clone(), layer: LayerId::default() }
}

fn table_at(span: &Span, fields: Vec<(String, Node)>) -> Node {
    Node { data: NodeData::Table(fields), span: span.clone(), layer: LayerId::default() }
}

/// Centres the items, and makes the first text of a title or an ending its heading.
fn apply_default_styles(tree: &mut HudTree, trigger: Option<ScreenTrigger>, accent: Colour) {
    for &root in &tree.roots {
        tree.items[root].style.align.get_or_insert(Align::Centre);
    }
    let is_heading = |item: &HudItem| {
        let is_text = matches!(item.content, HudContent::Text(_));
        is_text && matches!(item.place, HudPlace::Centre)
    };
    if let Some(size) = trigger.and_then(ScreenTrigger::heading_size)
        && let Some(&first) = tree.roots.iter().find(|&&root| is_heading(&tree.items[root]))
    {
        let style = &mut tree.items[first].style;
        if *style.size.get_or_insert(size) > 1 {
            style.colour.get_or_insert(accent);
        }
    }
}
