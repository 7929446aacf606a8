//! The WebAssembly imports and exports. `web/scripts/engine.js` has the other side. To pass bytes in, JavaScript keeps them
//! *pending* and passes their length, and Rust then calls `take` with a buffer.
//!
//! JavaScript touches only the memory that a call passes to it, and only during that call.
#![allow(unsafe_code, reason = "imports and exports cannot be declared without it")]

use std::cell::RefCell;
use std::sync::Arc;

use super::browser::{Browser, PageRequest};
use super::events::PageEvent;
use super::player::WebPlayer;
use crate::pack::Image;
use crate::view::Rect;

/// A hash of the source, by which `export` checks that a player matches its own build.
#[used]
#[unsafe(link_section = "gridling")]
static STAMP: [u8; env!("GRIDLING_STAMP").len()] = *env!("GRIDLING_STAMP").as_bytes().first_chunk().unwrap();

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now() -> f64;
    /// Sends a request as JSON. The answer becomes the pending bytes, and their length is returned.
    fn ask(request: *const u8, length: usize) -> usize;
    /// Copies the pending bytes into `buffer`.
    fn take(buffer: *mut u8, length: usize);
    /// Copies one area of an image to the canvas.
    fn show(pixels: *const u8, width: i32, height: i32, x: i32, y: i32, area_width: i32, area_height: i32);
    #[link_name = "addFont"]
    fn add_font(file: *const u8, length: usize, is_bold: bool);
    fn play(samples: *const f32, count: usize);
}

thread_local! {
    static PLAYER: RefCell<Option<WebPlayer>> = const { RefCell::new(None) };
}

/// Starts the game from its bundle, which is the pending bytes.
#[unsafe(no_mangle)]
extern "C" fn start(length: usize, is_in_menu: bool) {
    std::panic::set_hook(Box::new(|panic| JsBrowser.send(&PageRequest::Panic { text: panic.to_string() })));
    match WebPlayer::start(Arc::new(JsBrowser), take_pending_bytes(length), is_in_menu) {
        Ok(player) => PLAYER.set(Some(player)),
        Err(error) => JsBrowser.send(&PageRequest::Fail { text: error.message }),
    }
}

/// Handles a `PageEvent`, whose JSON is the pending bytes.
#[unsafe(no_mangle)]
extern "C" fn handle(length: usize) {
    match serde_json::from_slice::<PageEvent>(&take_pending_bytes(length)) {
        Ok(event) => PLAYER.with_borrow_mut(|player| {
            if let Some(player) = player {
                player.handle(event);
            }
        }),
        Err(error) => JsBrowser.send(&PageRequest::Log { text: &format!("warning: invalid event: {error}") }),
    }
}

fn take_pending_bytes(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the page writes no more than `length` bytes.
    unsafe { take(bytes.as_mut_ptr(), length) };
    bytes
}

#[derive(Debug)]
struct JsBrowser;

impl Browser for JsBrowser {
    fn milliseconds(&self) -> f64 {
        now()
    }

    fn memory_bytes(&self) -> usize {
        const WASM_PAGE_BYTES: usize = 64 * 1024;
        std::arch::wasm32::memory_size::<0>().saturating_mul(WASM_PAGE_BYTES)
    }

    fn exchange(&self, request: &PageRequest) -> Vec<u8> {
        let json = serde_json::to_vec(request).unwrap_or_default();
        // SAFETY: the page only reads the slice.
        take_pending_bytes(unsafe { ask(json.as_ptr(), json.len()) })
    }

    fn show(&self, picture: &Image, area: Rect) {
        let pixels = picture.pixels.as_flattened().as_ptr();
        // SAFETY: an image has four bytes for each of its pixels, which the page only reads.
        unsafe { show(pixels, picture.width, picture.height, area.x, area.y, area.width, area.height) }
    }

    fn add_font(&self, file: &[u8], is_bold: bool) {
        // SAFETY: the page only reads the slice.
        unsafe { add_font(file.as_ptr(), file.len(), is_bold) }
    }

    fn play(&self, samples: &[f32]) {
        // SAFETY: the page only reads the slice.
        unsafe { play(samples.as_ptr(), samples.len()) }
    }
}
