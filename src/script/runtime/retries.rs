//! A hook changes the world, so one whose compiled code gives up can only be undone with its whole tick.

use std::cell::{Cell, RefCell};

use crate::script::compiler::Bailout;

/// Carries a setback from one attempt at a tick to the same hook in the next.
#[derive(Default)]
pub struct Retries {
    /// The number of hooks that this attempt has called.
    hooks_called: Cell<u64>,
    /// The hook that gave up, by that number.
    awaited: RefCell<Option<(u64, Box<Bailout>)>>,
    is_wanted: Cell<bool>,
}

impl Retries {
    /// Gives the setback of the hook that is about to run, if it had one in the attempt before.
    pub fn begin_hook(&self) -> Option<Box<Bailout>> {
        let number = self.hooks_called.get() + 1;
        self.hooks_called.set(number);
        self.awaited.borrow_mut().take_if(|(awaited, _)| *awaited == number).map(|(_, bailout)| bailout)
    }

    /// For the hook that is running.
    pub fn ask_for_another(&self, bailout: Box<Bailout>) {
        self.awaited.replace(Some((self.hooks_called.get(), bailout)));
        self.is_wanted.set(true);
    }

    /// Says whether another is wanted.
    #[inline]
    pub fn end_attempt(&self) -> bool {
        self.hooks_called.set(0);
        if !self.is_wanted.get() {
            self.awaited.take();
        }
        self.is_wanted.take()
    }
}
