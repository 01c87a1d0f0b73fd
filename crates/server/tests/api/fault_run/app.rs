//! An app that follows the feed and has a webhook, whatever happens to the servers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::ledger::Ledger;
use super::nodes::Nodes;
use crate::harness::{ADMIN_TOKEN, Receiver, array, text};

/// A delivery that a fault cut short is made again after 20 s.
const PATIENCE: Duration = Duration::from_secs(45);

pub struct App {
    receiver: Receiver,
    followed: Arc<Mutex<Vec<Value>>>,
    _following: AbortOnDropHandle<()>,
}

impl App {
    pub async fn start(nodes: &Nodes) -> Self {
        let receiver = Receiver::start().await;
        let hook = json!({"url": receiver.url, "types": ["match.ended"]});
        while nodes.post_once(ADMIN_TOKEN, "/admin/webhooks", "hook", &hook).await.is_err() {}
        let followed = Arc::<Mutex<Vec<Value>>>::default();
        let (nodes, events) = (nodes.clone(), followed.clone());
        let following = tokio::spawn(async move {
            let mut cursor = String::new();
            loop {
                let page = read(&nodes, &mut cursor, 1).await;
                events.lock().unwrap().extend(page);
            }
        });
        Self { receiver, followed, _following: AbortOnDropHandle::new(following) }
    }

    /// Every broken promise, once play has ended.
    pub async fn violations(&self, nodes: &Nodes, ledger: &Ledger) -> Vec<String> {
        let (mut stored, mut cursor) = (Vec::new(), String::new());
        while let page = read(nodes, &mut cursor, 0).await
            && !page.is_empty()
        {
            stored.extend(page);
        }
        let undelivered = || {
            let delivered: BTreeSet<_> =
                self.receiver.received().iter().map(|it| subject(&it.event()).to_owned()).collect();
            ledger.matches.keys().filter(|&id| !delivered.contains(id)).collect::<Vec<_>>()
        };
        let began = Instant::now();
        while began.elapsed() < PATIENCE
            && (self.followed.lock().unwrap().len() < stored.len() || !undelivered().is_empty())
        {
            sleep(Duration::from_millis(100)).await;
        }
        let mut found: Vec<_> =
            undelivered().iter().map(|id| format!("match {id}: its result reached no hook")).collect();
        let followed = self.followed.lock().unwrap().clone();
        if !followed.iter().map(|event| &event["id"]).eq(stored.iter().map(|event| &event["id"])) {
            found.push(format!(
                "the reader saw {} events, which are not the feed's {} in order",
                followed.len(),
                stored.len()
            ));
        }
        let mut by_match = BTreeMap::<_, Vec<_>>::new();
        for event in
            followed.iter().filter(|event| event["data"].get("match").is_some_and(|it| it["tournament_id"].is_null()))
        {
            by_match.entry(subject(event)).or_default().push(text(&event["type"]));
        }
        for id in ledger.matches.keys() {
            let types = by_match.remove(id.as_str()).unwrap_or_default();
            found.extend(
                (types != ["match.started", "match.ended"]).then(|| format!("match {id}: the feed gave {types:?}")),
            );
        }
        // Every match that was acknowledged has been joined.
        let waiting = nodes.get(ADMIN_TOKEN, "/matches?status=waiting").await.unwrap();
        let extra = array(&waiting["items"]).iter().map(|item| text(&item["id"])).chain(by_match.into_keys());
        found.into_iter().chain(extra.map(|id| format!("match {id}: it was made twice"))).collect()
    }
}

async fn read(nodes: &Nodes, cursor: &mut String, wait: u32) -> Vec<Value> {
    let page = nodes.get(ADMIN_TOKEN, &format!("/admin/events?limit=200&wait={wait}&cursor={cursor}")).await.unwrap();
    text(&page["next_cursor"]).clone_into(cursor);
    array(&page["items"]).to_vec()
}

fn subject(event: &Value) -> &str {
    text(&event["data"]["match"]["id"])
}
