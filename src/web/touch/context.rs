//! The state of the app that decides what a touch means.

use crate::app::{DeviceKey, TouchControls, TouchSurface, TouchTool};
use crate::pack::Gesture;
use crate::view::Rect;

/// A point in interface pixels.
pub type Point = (i32, i32);

pub struct TouchContext<'a> {
    pub controls: &'a TouchControls,
    /// The index of the selected tool in `controls.tools`.
    pub tool: usize,
    /// The buttons and other clickable areas in the latest frame.
    pub targets: &'a [Rect],
    /// How far a finger must move before its touch is no longer a tap, in interface pixels.
    pub tap_radius: f64,
}

impl TouchContext<'_> {
    pub fn is_in_play(&self) -> bool {
        matches!(self.controls.surface, TouchSurface::Turns | TouchSurface::RealTime)
    }

    pub fn is_real_time(&self) -> bool {
        matches!(self.controls.surface, TouchSurface::RealTime | TouchSurface::Paused { is_real_time: true })
    }

    /// Whether a swipe presses a direction.
    pub fn takes_swipes(&self) -> bool {
        let is_paused = matches!(self.controls.surface, TouchSurface::Paused { .. });
        (self.is_in_play() || is_paused) && !self.controls.ways.is_empty()
    }

    /// Whether a drag from `point` scrolls a menu or a log.
    pub fn scrolls_at(&self, point: Point) -> bool {
        self.controls.surface == TouchSurface::Menu || self.controls.logs.iter().any(|log| log.contains(point))
    }

    pub fn is_on_target(&self, point: Point) -> bool {
        self.targets.iter().any(|target| target.contains(point))
    }

    /// The key of the selected tool, if a tap at `point` uses it.
    pub fn tool_at(&self, point: Point) -> Option<DeviceKey> {
        Some(self.usable_tool(self.tool, point)?.key.clone())
    }

    /// The key of the selected tool, if it paints or drags from `point`.
    pub fn brush_at(&self, point: Point) -> Option<DeviceKey> {
        let tool = self.usable_tool(self.tool, point)?;
        if tool.gesture == Gesture::Click { None } else { Some(tool.key.clone()) }
    }

    /// The key that a long press at `point` uses: the second tool's, or the first's if the second is selected.
    pub fn long_press_tool_at(&self, point: Point) -> Option<DeviceKey> {
        let index = if self.tool == 1 { 0 } else { 1 };
        Some(self.usable_tool(index, point)?.key.clone())
    }

    fn usable_tool(&self, index: usize, point: Point) -> Option<&TouchTool> {
        if self.is_in_play() && !self.is_on_target(point) { self.controls.tools.get(index) } else { None }
    }

    /// The key of the direction nearest to a swipe's, if one is within about 45 degrees.
    pub fn key_towards(&self, from: Point, to: Point) -> Option<DeviceKey> {
        let angle = |(x, y): Point| f64::from(y).atan2(f64::from(x));
        let swipe = angle((to.0 - from.0, to.1 - from.1));
        let cosines = self.controls.ways.iter().map(|(way, key)| ((angle(way.delta()) - swipe).cos(), key));
        let (cosine, key) = cosines.max_by(|a, b| a.0.total_cmp(&b.0))?;
        if cosine > 0.7 { Some(key.clone()) } else { None }
    }
}
