//! One match as a pure state machine: commands and the time go in, and decisions come out.
//! A decision changes nothing until it has been stored.

mod bot_tasks;
mod cause;
mod claims;
mod command;
mod decide;
mod match_state;
mod moderation;
mod moves;
mod offers;
mod playout;
mod replay;
mod seating;
mod setup;
#[cfg(test)]
mod simulation;
mod timing;

pub use bot_tasks::{BotAction, BotTask};
pub use cause::Cause;
pub use command::{Action, ClaimKind, Command, DecisionContext, Entrant};
pub use match_state::{AcceptedAmendment, AcceptedMove, Change, Decision, MatchState, Stage};
pub use playout::{Playout, find_game};
pub use replay::{Replay, ReplayError, Replayed};
pub use setup::{MatchSetup, MatchSpec};
