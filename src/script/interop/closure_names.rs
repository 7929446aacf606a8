//! Gives every closure the same name in scripts.
//!
//! Rhai names a closure after a hash of its code. That hash depends on the build and on the hashing seed, so a script
//! that could read it would play differently from one program to the next.

use rhai::{FnPtr, FuncRegistration, Module};

use super::name_tags::without_tags;

/// Replaces the standard functions that show a function's name. Rhai's `print` calls `to_string`.
pub fn register(module: &mut Module) {
    let function = |name: &str| FuncRegistration::new(name).in_global_namespace().with_purity(true);
    for registration in [function("name"), FuncRegistration::new_getter("name")] {
        registration.set_into_module(module, |pointer: &mut FnPtr| name_of(pointer));
    }
    for name in ["to_string", "to_debug", "debug"] {
        function(name).set_into_module(module, |pointer: &mut FnPtr| format!("Fn({})", name_of(pointer)));
    }
}

fn name_of(pointer: &FnPtr) -> String {
    if pointer.is_anonymous() { "closure".to_owned() } else { without_tags(pointer.fn_name()) }
}
