//! The library's JavaScript, embedded for the `boardhall` crate. This is not a public API.
#![doc(hidden)]

#[derive(rust_embed::Embed)]
#[folder = "boardhall"]
#[prefix = "boardhall/"]
pub struct ClientFiles;
