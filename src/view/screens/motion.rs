//! Hides and moves the items of a screen, as their `after`, `until`, `blink`, `travel` and `slide` ask.

use crate::pack::{HudTree, ImageId, ItemAnimation, ItemMotion, MotionPath};
use crate::view::hud::{HudLayout, PlacedWidget, WidgetContent};
use crate::world::Way;

/// A blinking item is visible for the first two thirds of each period of this many frames.
const BLINK_FRAMES: u32 = 60;

/// What the passing of time does to an item, and so to all the items in it.
#[derive(Clone, Copy, Default)]
struct ItemPose {
    is_hidden: bool,
    /// The distance from the item's place in the layout.
    offset: (i32, i32),
    /// The direction that its icons face.
    heading: Option<Way>,
}

/// The frame of an item's image when its screen is this many frames old.
pub fn image_at(animation: &ItemAnimation, age: u32) -> Option<ImageId> {
    let index = age.saturating_sub(animation.after) / animation.frames_per_image.max(1);
    animation.images.get(index as usize % animation.images.len().max(1)).copied()
}

/// Changes the layout of `tree` into what is seen when its screen is this many frames old. With `None`, for a still
/// picture, every item stays in its place and only faces the way that it would go.
pub fn animate(layout: &mut HudLayout, tree: &HudTree, age: Option<u32>) {
    let mut poses = vec![ItemPose::default(); tree.items.len()];
    // A panel is placed before its children, so their entries hold its pose by the time that they are reached.
    layout.placed.retain_mut(|placed| {
        let index = placed.widget.item;
        let (animation, panel) = (&tree.items[index].animation, poses[index]);
        let pose = match age {
            Some(age) => pose_at(age, animation, placed, panel),
            None => ItemPose { heading: animation.motion.map(|motion| motion.way).or(panel.heading), ..panel },
        };
        for &child in &tree.children[index] {
            poses[child] = pose;
        }
        placed.area = placed.area.moved(pose.offset);
        if let WidgetContent::Text(text) = &mut placed.widget.content {
            text.pose_icons(pose.heading, age.is_some());
        }
        !pose.is_hidden
    });
}

fn pose_at(age: u32, animation: &ItemAnimation, placed: &PlacedWidget, panel: ItemPose) -> ItemPose {
    let hidden = ItemPose { is_hidden: true, ..panel };
    let Some(time) = age.checked_sub(animation.after) else { return hidden };
    let is_blinked_off = animation.blinks && time % BLINK_FRAMES >= BLINK_FRAMES * 2 / 3;
    if is_blinked_off || animation.until.is_some_and(|until| age >= until) {
        return hidden;
    }
    let Some(motion) = animation.motion else { return panel };
    let Some(distance) = distance_at(time, motion, placed) else { return hidden };
    let (dx, dy) = motion.way.delta();
    ItemPose {
        offset: (panel.offset.0 + dx * distance, panel.offset.1 + dy * distance),
        heading: Some(motion.way),
        ..panel
    }
}

/// How far an item is past its place in the layout, which is negative before it gets there. It is `None` once the
/// item has left the screen.
fn distance_at(time: u32, motion: ItemMotion, placed: &PlacedWidget) -> Option<i32> {
    let (area, screen) = (placed.area, placed.clip);
    let to_leave = |way: Way| match way {
        Way::Left => area.right() - screen.x,
        Way::Right => screen.right() - area.x,
        Way::Up => area.bottom() - screen.y,
        _ => screen.bottom() - area.y,
    };
    let (behind, ahead) = (f64::from(to_leave(motion.way.turned(2))), f64::from(to_leave(motion.way)));
    let progress = |time: u32| f64::from(time) / f64::from(motion.frames);
    let distance = match motion.path {
        MotionPath::SlideIn => -behind * (1.0 - progress(time).min(1.0)).powi(3),
        MotionPath::Across if time >= motion.frames => return None,
        MotionPath::Across | MotionPath::AcrossRepeatedly => (behind + ahead) * progress(time % motion.frames) - behind,
    };
    Some(distance.round() as i32)
}
