//! A node's standing duties: stopping clocks while players may be cut off, following who is in the
//! cluster, and mending what a change or an outage left undone.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use async_nats::connection::State as Connection;
use tokio::time::{sleep, timeout};

use super::network::{Network, USUAL_SILENCE};
use super::vacate_all;
use crate::app::App;

const TICK: Duration = Duration::from_millis(100);
const ROLL_EVERY: Duration = Duration::from_millis(500);
/// However often the roll is asked for.
const SHORTEST_ROLL_GAP: Duration = Duration::from_millis(10);
const REPAIR_EVERY: Duration = Duration::from_secs(1);
/// After a stop this long, clients' clocks are visibly ahead, and they get a snapshot.
const VISIBLE_STOP: Duration = Duration::from_millis(500);
/// Long enough for every node to find NATS again after it restarts.
const CUT_OFF_AFTER: Duration = Duration::from_secs(3);

/// Play time runs only while every node that may have players on it is being heard.
pub async fn keep_time(network: Arc<Network>, app: Arc<App>) {
    loop {
        network.links().iter().for_each(|link| link.check_silence(&network));
        let roll = network.roll();
        let links = roll.iter().filter(|node| node.hosts || node.linked).filter_map(|node| network.link(node.id));
        let all_heard_at = links.map(|link| link.heard_at()).fold(Instant::now(), Instant::min);
        if app.timeline.warrant(all_heard_at + USUAL_SILENCE) >= VISIBLE_STOP {
            let hall = app.hall.clone();
            network.spawn(async move { hall.resume().await });
        }
        sleep(TICK).await;
    }
}

pub async fn keep_roll(network: Arc<Network>, app: Arc<App>) {
    let is_host = network.lease.hosts();
    let mut in_touch_at = Instant::now();
    loop {
        let _ = timeout(ROLL_EVERY, network.roll_changed.notified()).await;
        // While the database is down, the last roll stands.
        let _ = network.read_roll().await;
        if !app.peers.runs_queue() {
            app.matchmaker.here.forget_all();
        }
        let is_linked = is_linked(&network);
        if is_linked || !network.roll().iter().any(|node| node.linked && node.id != network.lease.node) {
            in_touch_at = Instant::now();
        }
        let was_cut_off = network.is_cut_off.load(Ordering::Acquire);
        let is_cut_off = !is_linked && (was_cut_off || in_touch_at.elapsed() > CUT_OFF_AFTER);
        network.is_cut_off.store(is_cut_off, Ordering::Release);
        if is_cut_off && !was_cut_off {
            tracing::warn!("this node cannot reach NATS and others can; giving its rooms up until it does");
            step_aside(&network, &app).await;
        } else if !app.stopping.is_cancelled() {
            let _ = app.store.declare(is_host && !is_cut_off, is_linked).await;
        }
        sleep(SHORTEST_ROLL_GAP).await;
    }
}

/// Stops taking rooms, and lets go of those that it has.
pub async fn step_aside(network: &Arc<Network>, app: &App) {
    let is_linked = is_linked(network);
    let _ = app.store.declare(false, is_linked).await;
    let _ = network.read_roll().await;
    network.have_roll_read();
    vacate_all(&app.hall, is_linked).await;
    network.have_roll_read();
}

pub async fn keep_repairing(network: Arc<Network>, app: Arc<App>) {
    loop {
        network.needs_repair.notified().await;
        // A match that can never be opened must not keep this going; the usual sweep still tries it.
        for _ in 0..10 {
            let (has_swept, checked) = tokio::join!(app.hall.sweep(), app.players.aftermath.check_every_socket());
            if has_swept && checked.is_ok() {
                break;
            }
            sleep(REPAIR_EVERY).await;
        }
    }
}

fn is_linked(network: &Network) -> bool {
    network.client.connection_state() == Connection::Connected
}
