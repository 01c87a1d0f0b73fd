//! When two nodes cannot hear each other, both work out from the list of members which must stand aside.

use std::cmp::Reverse;

use crate::store::Node;

/// Whether `own` should give way to `unheard`. While NATS is down for all, nobody does.
pub fn gives_way(own: &Node, unheard: &Node) -> bool {
    let rank = |node: &Node| (node.status.linked, node.status.hears, node.status.hosts, Reverse(node.epoch));
    unheard.is_renewing && unheard.status.linked && !unheard.status.cut_off && rank(unheard) > rank(own)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::NodeStatus;

    const HOST: NodeStatus = NodeStatus { hosts: true, linked: true, hears: 0, cut_off: false };

    fn node(epoch: i64, status: NodeStatus) -> Node {
        Node { id: Default::default(), epoch, is_renewing: true, status }
    }

    /// For the older node, and the younger.
    fn who_gives_way(older: NodeStatus, younger: NodeStatus) -> [bool; 2] {
        let (older, younger) = (node(1, older), node(2, younger));
        [gives_way(&older, &younger), gives_way(&younger, &older)]
    }

    #[test]
    fn the_better_connected_stays_and_then_a_host_and_then_the_older() {
        assert_eq!(who_gives_way(NodeStatus { linked: false, ..HOST }, HOST), [true, false]);
        assert_eq!(who_gives_way(HOST, NodeStatus { hears: 1, ..HOST }), [true, false]);
        assert_eq!(who_gives_way(NodeStatus { hosts: false, ..HOST }, HOST), [true, false]);
        assert_eq!(who_gives_way(HOST, HOST), [false, true]);
    }

    #[test]
    fn nobody_gives_way_to_a_node_that_is_dead_or_without_nats_or_has_given_way_itself() {
        let unlinked = NodeStatus { linked: false, ..HOST };

        assert_eq!(who_gives_way(unlinked, unlinked), [false, false]);
        assert!(!gives_way(&node(2, HOST), &Node { is_renewing: false, ..node(1, HOST) }));
        assert!(!gives_way(&node(2, HOST), &node(1, NodeStatus { cut_off: true, ..HOST })));
    }
}
