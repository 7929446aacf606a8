//! The functions that pass between WebAssembly and the page. `web/engine.js` has the other side.
//!
//! The page touches only the memory that it is lent, and only during that call.
#![allow(unsafe_code, reason = "imports and exports cannot be declared without it")]

use std::cell::RefCell;
use std::sync::Arc;

use super::browser::{Browser, Request};
use super::events::PageEvent;
use super::player::Player;
use crate::pack::Image;

/// By which `export` knows a player that was built from its own source.
#[used]
#[unsafe(link_section = "gridling")]
static STAMP: [u8; env!("GRIDLING_STAMP").len()] = *env!("GRIDLING_STAMP").as_bytes().first_chunk().unwrap();

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now() -> f64;
    /// Takes JSON, and gives the length of the answer that then waits.
    fn ask(request: *const u8, length: usize) -> usize;
    /// Copies the bytes that wait.
    fn take(room: *mut u8, length: usize);
    fn show(pixels: *const u8, width: i32, height: i32);
    fn play(samples: *const f32, count: usize);
}

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

/// The parcel waits.
#[unsafe(no_mangle)]
extern "C" fn start(length: usize, is_in_menu: bool) {
    std::panic::set_hook(Box::new(|panic| Page.tell(&Request::Panic { text: panic.to_string() })));
    match Player::start(Arc::new(Page), waiting_bytes(length), is_in_menu) {
        Ok(player) => PLAYER.set(Some(player)),
        Err(fault) => Page.tell(&Request::Fail { text: fault.message }),
    }
}

/// An event waits, as JSON.
#[unsafe(no_mangle)]
extern "C" fn handle(length: usize) {
    match serde_json::from_slice::<PageEvent>(&waiting_bytes(length)) {
        Ok(event) => PLAYER.with_borrow_mut(|player| player.as_mut().map_or((), |player| player.handle(event))),
        Err(error) => Page.tell(&Request::Log { text: &format!("warning: an event was passed over: {error}") }),
    }
}

fn waiting_bytes(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: the page writes no more than `length` bytes.
    unsafe { take(bytes.as_mut_ptr(), length) };
    bytes
}

#[derive(Debug)]
struct Page;

impl Browser for Page {
    fn milliseconds(&self) -> f64 {
        now()
    }

    fn memory_bytes(&self) -> usize {
        const PAGE_BYTES: usize = 64 * 1024;
        std::arch::wasm32::memory_size::<0>().saturating_mul(PAGE_BYTES)
    }

    fn exchange(&self, request: &[u8]) -> Vec<u8> {
        // SAFETY: the page only reads the slice.
        waiting_bytes(unsafe { ask(request.as_ptr(), request.len()) })
    }

    fn show(&self, picture: &Image) {
        // SAFETY: an image has four bytes for each of its pixels, which the page only reads.
        unsafe { show(picture.pixels.as_flattened().as_ptr(), picture.width, picture.height) }
    }

    fn play(&self, samples: &[f32]) {
        // SAFETY: the page only reads the slice.
        unsafe { play(samples.as_ptr(), samples.len()) }
    }
}
