//! When two nodes cannot hear each other, both work out from the list of members which must yield.

use std::cmp::Reverse;

use crate::store::Node;

/// Whether `own` must yield to `unheard`. While NATS is down for all, nobody does.
pub fn must_yield(own: &Node, unheard: &Node) -> bool {
    let rank =
        |node: &Node| (node.status.has_nats, node.status.reachable_peers, node.status.hosts, Reverse(node.epoch));
    unheard.is_renewing && unheard.status.has_nats && !unheard.status.cut_off && rank(unheard) > rank(own)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::NodeStatus;

    const HOST: NodeStatus = NodeStatus { hosts: true, has_nats: true, reachable_peers: 0, cut_off: false };

    fn node(epoch: i64, status: NodeStatus) -> Node {
        Node {
            id: Default::default(),
            name: "".into(),
            stranded: Vec::new(),
            epoch,
            is_renewing: true,
            has_older_journal: false,
            status,
        }
    }

    /// For the older node, and the younger.
    fn who_yields(older: NodeStatus, younger: NodeStatus) -> [bool; 2] {
        let (older, younger) = (node(1, older), node(2, younger));
        [must_yield(&older, &younger), must_yield(&younger, &older)]
    }

    #[test]
    fn the_better_connected_stays_and_then_a_host_and_then_the_older() {
        assert_eq!(who_yields(NodeStatus { has_nats: false, ..HOST }, HOST), [true, false]);
        assert_eq!(who_yields(HOST, NodeStatus { reachable_peers: 1, ..HOST }), [true, false]);
        assert_eq!(who_yields(NodeStatus { hosts: false, ..HOST }, HOST), [true, false]);
        assert_eq!(who_yields(HOST, HOST), [false, true]);
    }

    #[test]
    fn nobody_must_yield_to_a_node_that_is_dead_or_without_nats_or_has_yielded_itself() {
        let unlinked = NodeStatus { has_nats: false, ..HOST };

        assert_eq!(who_yields(unlinked, unlinked), [false, false]);
        assert!(!must_yield(&node(2, HOST), &Node { is_renewing: false, ..node(1, HOST) }));
        assert!(!must_yield(&node(2, HOST), &node(1, NodeStatus { cut_off: true, ..HOST })));
    }
}
