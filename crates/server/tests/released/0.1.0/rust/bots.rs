//! `boardhall-bots`.

use std::fmt::Debug;

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, CompactString, Seat};

implements!(Level: Copy + Debug + Ord + Send + Sync);
const _: Level = Level::STRONGEST;
const _: fn(u8) -> Option<Level> = Level::new;

implements!(Bot: Default + Send + Sync);
const _: fn(&mut Bot, &AnyGame, Level, u64, &mut dyn FnMut() -> bool) -> Option<CompactString> = Bot::choose;
const _: fn(&mut Bot, &AnyGame, Seat, &mut dyn FnMut() -> bool) -> bool = Bot::accepts_draw;
