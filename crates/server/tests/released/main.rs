//! Each release's public Rust items, used as another crate would use them. The test is that this compiles.

#![allow(dead_code, reason = "the programs are compiled, and never run")]
#![allow(clippy::type_complexity, reason = "signatures are spelt out on purpose")]

use std::fs;
use std::path::Path;

/// Compiles only if the type has all these traits.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>()
        };
    };
}

#[path = "0.1.0/rust/mod.rs"]
mod v0_1_0;

/// The compiler cannot loop over folders, so a new one has to be named above.
#[test]
fn every_release_has_its_program_compiled() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    for folder in entries.map(Result::unwrap).filter(|entry| entry.path().is_dir()) {
        let attribute = format!(r#"#[path = "{}/rust/mod.rs"]"#, folder.file_name().display());
        assert!(include_str!("main.rs").contains(&attribute), "add a module with {attribute}");
    }
}
