//! Follows the other nodes' health, and tells this one's rooms whose players a fault has cut off.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::link::Link;
use super::network::Network;
use crate::rooms::RoomRegistry;
use crate::store::NodeId;

pub const TICK: Duration = Duration::from_millis(50);

/// The nodes that something has been true of twice in a row. Once is not enough, since a node that has itself been
/// paused finds all the others silent at first.
#[derive(Default)]
pub struct Suspects(Vec<NodeId>);

impl Suspects {
    pub fn confirm<'a>(&mut self, links: impl Iterator<Item = &'a Arc<Link>>) -> Vec<NodeId> {
        let mut earlier = mem::replace(&mut self.0, links.map(|link| link.node).collect());
        earlier.retain(|node| self.0.contains(node));
        earlier
    }
}

pub async fn follow_peers(network: Arc<Network>, registry: Arc<RoomRegistry>) {
    let (mut suspects, mut serving) = (Suspects::default(), Vec::<Arc<Link>>::new());
    loop {
        network.local.cache_term.renew(network.caught_up_to().filter(|_| network.local.store.holds_lease()));
        let members = network.local.members();
        let links = members.iter().filter(|node| !node.status.cut_off).filter_map(|node| network.link(node.id));
        let earlier = mem::replace(&mut serving, links.collect());
        let lost: Vec<_> = earlier.iter().filter(|link| serving.iter().all(|other| other.node != link.node)).collect();
        lost.iter().for_each(|link| link.reset());
        let troubled = suspects.confirm(serving.iter().filter(|link| link.is_in_trouble()));
        let mut has_news = false;
        for node in members.iter().filter(|node| troubled.contains(&node.id)) {
            // A watch through it counts as presence, and must not let that player's clock run.
            let watching = network.session(node.id).filter(|_| !network.local.routes.is_troubled(node.id));
            for player in watching.iter().flat_map(|session| session.subscribed_players()).chain(node.stranded.clone())
            {
                has_news |= network.local.routes.note_stranded(player, node.id);
            }
        }
        if network.local.routes.set_troubled(troubled) || has_news || !lost.is_empty() || earlier.len() != serving.len()
        {
            network.local.members_changed.notify_one();
            let lost = lost.iter().flat_map(|link| network.local.routes.last_through(link.node));
            registry.follow_nodes(lost.collect()).await;
        }
        sleep(TICK).await;
    }
}
