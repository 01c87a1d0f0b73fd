//! What rooms need to know of the nodes through which their players come.

use crate::domain::PlayerId;

pub trait RemoteSeats: Send + Sync {
    /// Whether any node is out of touch, or without its database. If none is, nobody is cut off.
    fn has_trouble(&self) -> bool;

    /// Whether this player's next move may go to such a node. `is_present` is for one who is watching the match.
    fn is_cut_off(&self, player: PlayerId, is_present: bool) -> bool;
}
