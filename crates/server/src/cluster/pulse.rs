//! A node's standing duties: stopping clocks while players may be cut off, following who is in the
//! cluster, and mending what a change or an outage left undone.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use async_nats::connection::State as Connection;
use tokio::time::{sleep, timeout};

use super::network::{Network, USUAL_SILENCE};
use super::{rank, vacate_all};
use crate::app::App;
use crate::store::{Node, Standing};

const TICK: Duration = Duration::from_millis(100);
const ROLL_EVERY: Duration = Duration::from_millis(500);
/// However often the roll is asked for.
const SHORTEST_ROLL_GAP: Duration = Duration::from_millis(10);
const REPAIR_EVERY: Duration = Duration::from_secs(1);
/// After a stop this long, clients' clocks are visibly ahead, and they get a snapshot.
const VISIBLE_STOP: Duration = Duration::from_millis(500);
/// Long enough for every node to find NATS again after it restarts, or to notice that it has not.
const CUT_OFF_AFTER: Duration = Duration::from_secs(5);
/// Long enough for every node to find the database again, and shorter than a lease.
const STRANDED_AFTER: Duration = Duration::from_secs(2);

/// Play time runs only while every node that may have players on it is heard, and has its database.
pub async fn keep_time(network: Arc<Network>, app: Arc<App>) {
    let mut is_stopped = false;
    loop {
        network.links().iter().for_each(|link| link.check_silence(&network));
        let roll = network.roll();
        let links = roll.iter().filter(|node| !node.standing.cut_off).filter_map(|node| network.link(node.id));
        let laggard = links.min_by_key(|link| link.well_at());
        let until = laggard.as_ref().map_or_else(Instant::now, |link| link.well_at()) + USUAL_SILENCE;
        if app.timeline.warrant(until) >= VISIBLE_STOP {
            let hall = app.hall.clone();
            network.spawn(async move { hall.resume().await });
        }
        match laggard {
            Some(link) if !is_stopped && until.elapsed() >= VISIBLE_STOP => {
                tracing::warn!(node = %link.node, "clocks are stopped while a node is silent or without its database");
                is_stopped = true;
            }
            _ if is_stopped && until > Instant::now() => {
                tracing::info!("clocks are running again");
                is_stopped = false;
            }
            _ => {}
        }
        sleep(TICK).await;
    }
}

/// When the others play on without this node, its clients must hear that they should go elsewhere.
pub async fn keep_door(network: Arc<Network>, app: Arc<App>) {
    // Counted in ticks, so that a node that has been frozen gets its chance to join again.
    let mut stranded_for = Duration::ZERO;
    loop {
        let roll = network.roll();
        let others: Vec<_> = roll.iter().filter_map(|node| network.link(node.id)).collect();
        let heard: Vec<_> = others.iter().filter(|link| !link.is_quiet()).collect();
        let outage_is_shared = !heard.is_empty() && heard.iter().all(|link| link.well_at() < link.heard_at());
        let is_stranded = !app.store.holds_lease() && !others.is_empty() && !outage_is_shared;
        stranded_for = if is_stranded { stranded_for + TICK } else { Duration::ZERO };
        let is_cut_off = network.lease.standing().cut_off || stranded_for > STRANDED_AFTER;
        match (network.is_cut_off.swap(is_cut_off, Ordering::AcqRel), is_cut_off) {
            (false, true) => tracing::warn!("this node is cut off from the others, and sends its clients away"),
            (true, false) => tracing::info!("this node is back among the others"),
            _ => {}
        }
        app.switchboard.turn_away(is_cut_off);
        sleep(TICK).await;
    }
}

pub async fn keep_roll(network: Arc<Network>, app: Arc<App>) {
    let is_host = network.lease.standing().hosts;
    let mut in_touch_at = Instant::now();
    loop {
        let _ = timeout(ROLL_EVERY, network.roll_changed.notified()).await;
        // While the database is down, the last roll stands.
        let is_current = network.read_roll().await.is_ok();
        if !app.peers.runs_queue() {
            app.matchmaker.here.forget_all();
        }
        let roll = network.roll();
        let (heard, unheard): (Vec<&Node>, Vec<_>) =
            roll.iter().partition(|node| network.lively_session(node.id).is_some());
        let own = roll.iter().find(|node| node.id == network.lease.node).filter(|_| is_current);
        let was_cut_off = network.lease.standing().cut_off;
        let gives_way = own.map_or(was_cut_off, |own| unheard.iter().any(|other| rank::gives_way(own, other)));
        if !gives_way {
            in_touch_at = Instant::now();
        }
        let cut_off = gives_way && (was_cut_off || in_touch_at.elapsed() > CUT_OFF_AFTER);
        let standing = Standing {
            hosts: is_host && !cut_off && !app.stopping.is_cancelled(),
            linked: network.client.connection_state() == Connection::Connected,
            hears: heard.iter().filter(|node| node.id != network.lease.node).count() as i64,
            cut_off,
        };
        if cut_off && !was_cut_off {
            step_aside(&network, &app, standing).await;
        } else {
            let _ = app.store.declare(standing).await;
        }
        sleep(SHORTEST_ROLL_GAP).await;
    }
}

/// Stops taking rooms, and lets go of those that it has.
pub async fn step_aside(network: &Arc<Network>, app: &App, standing: Standing) {
    let _ = app.store.declare(Standing { hosts: false, ..standing }).await;
    let _ = network.read_roll().await;
    network.have_roll_read();
    vacate_all(&app.hall, standing.linked && !standing.cut_off).await;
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
