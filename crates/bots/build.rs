//! Packs the opening book of the `connect-four-ai` crate for `src/solver/book.rs`, so that none of its code is linked.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let book = connect_four_ai::Solver::new().opening_book.ok_or("connect-four-ai has no opening book")?;
    let mut entries: Vec<_> = book.map.iter().map(|(key, score)| key << 8 | u64::from(score.cast_unsigned())).collect();
    entries.sort_unstable();
    let bytes: Vec<_> = entries.into_iter().flat_map(u64::to_le_bytes).collect();
    std::fs::write(PathBuf::from(std::env::var("OUT_DIR")?).join("connect_four_book"), bytes)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
