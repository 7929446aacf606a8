//! Reads the fields that a HUD item has only on a screen: when it appears, how it moves, and how its image is shown.

use crate::limits;
use crate::pack::looks::{ImageId, ImageTable};
use crate::source::{Diagnostic, Fields, Node};
use crate::world::Way;

const DEFAULT_TRAVEL_FRAMES: u32 = 240;
const DEFAULT_SLIDE_FRAMES: u32 = 30;
const DEFAULT_FRAMES_PER_IMAGE: u32 = 8;
const MAX_IMAGE_SCALE: i64 = 32;

/// How an item of a screen changes over time. Times are in frames, from the moment when the screen appears.
#[derive(Clone, Debug, Default)]
pub struct ItemAnimation {
    /// When the item appears, and starts to move.
    pub after: u32,
    /// When the item disappears.
    pub until: Option<u32>,
    pub blinks: bool,
    pub motion: Option<ItemMotion>,
    /// The frames of the item's `image`, if it has one.
    pub images: Vec<ImageId>,
    pub frames_per_image: u32,
    /// How many pixels of the screen one pixel of the image spans.
    pub scale: Option<i32>,
}

/// A straight movement that begins just outside the screen.
#[derive(Clone, Copy, Debug)]
pub struct ItemMotion {
    pub way: Way,
    pub path: MotionPath,
    pub frames: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotionPath {
    /// The item stops at its place in the layout.
    SlideIn,
    /// The item leaves at the opposite edge.
    Across,
    /// The item leaves at the opposite edge, and then starts again.
    AcrossRepeatedly,
}

impl ItemAnimation {
    pub fn read(item: &mut Fields, images: &ImageTable) -> ItemAnimation {
        let after = item.or_default("after", |node| read_frames(node, 0));
        let has_image = ["image", "icons"].into_iter().any(|field| item.node.get_present(field).is_some());
        let scale = item.get("scale", |node| {
            let scale = node.integer(1..=MAX_IMAGE_SCALE)? as i32;
            if has_image {
                Ok(scale)
            } else {
                Err(node.span.error("only `image` and `icons` have a `scale`; text has a `size`"))
            }
        });
        let motion = ItemMotion::read(item);
        ItemAnimation {
            after,
            until: item.get("until", |node| read_frames(node, after + 1)),
            blinks: item.or_default("blink", Node::boolean),
            motion,
            images: item.or_default("image", |node| read_images(node, images, motion)),
            frames_per_image: item.get("every", |node| read_frames(node, 1)).unwrap_or(DEFAULT_FRAMES_PER_IMAGE),
            scale,
        }
    }

    /// When the item has last appeared, arrived or gone. An item that repeats counts with its first crossing.
    pub fn end(&self) -> u32 {
        self.until.unwrap_or(self.after + self.motion.map_or(0, |motion| motion.frames))
    }
}

impl ItemMotion {
    fn read(item: &mut Fields) -> Option<ItemMotion> {
        let way = |node: &Node| node.choice("direction", &Way::STRAIGHT.map(|way| (way.name(), way)));
        let (travel, slide) = (item.get("travel", way), item.get("slide", way));
        let frames = item.get("lasts", |node| read_frames(node, 1));
        let repeats = item.or_default("repeat", Node::boolean);
        let has = |field: &str| item.node.get_present(field).is_some();
        let reject = |field: &str, is_wrong: bool, message: &str| {
            if let Some(node) = item.node.get_present(field).filter(|_| is_wrong) {
                item.report(node.key_span(field).error(message));
            }
        };
        reject("slide", has("travel"), "an item cannot have both `travel` and `slide`");
        reject("repeat", repeats && !has("travel"), "only an item with `travel` can repeat");
        let message = "`lasts` is the time that a `travel` or `slide` takes; to hide an item later, write `until`";
        reject("lasts", !has("travel") && !has("slide"), message);
        let (way, path, default_frames) = match travel {
            Some(way) if repeats => (way, MotionPath::AcrossRepeatedly, DEFAULT_TRAVEL_FRAMES),
            Some(way) => (way, MotionPath::Across, DEFAULT_TRAVEL_FRAMES),
            None => (slide?, MotionPath::SlideIn, DEFAULT_SLIDE_FRAMES),
        };
        Some(ItemMotion { way, path, frames: frames.unwrap_or(default_frames) })
    }
}

/// Reads a time on a screen, in frames.
pub fn read_frames(node: &Node, least: u32) -> Result<u32, Diagnostic> {
    Ok(node.integer(least.into()..=limits::MAX_SCREEN_FRAMES.max(least).into())? as u32)
}

/// Reads an image, a run of frames, or a list of those. `{way}` in a name is the direction in which the item moves.
fn read_images(node: &Node, images: &ImageTable, motion: Option<ItemMotion>) -> Result<Vec<ImageId>, Diagnostic> {
    let way = motion.map_or(Way::Down, |motion| motion.way);
    let mut frames = Vec::new();
    for entry in node.list(Ok)? {
        for source in images.sources(&entry.text()?.replace("{way}", way.name()), entry)? {
            frames.push(images.add(source)?);
        }
        if frames.len() > limits::MAX_TABLE_ENTRIES {
            return Err(entry.span.error(format!("past the limit of {} frames", limits::MAX_TABLE_ENTRIES)));
        }
    }
    if frames.is_empty() { Err(node.expected("at least one image")) } else { Ok(frames) }
}
