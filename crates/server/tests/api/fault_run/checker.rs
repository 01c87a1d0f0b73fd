//! Compares what the servers hold after a run with what its clients were told.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::ledger::{Ledger, Notes, count, moves_of};
use super::load::GAMES;
use super::nodes::Nodes;
use super::tournaments;
use crate::harness::{array, in_time, number, text};

const START_RATING: i64 = 1000;
/// The most that a fault may cost a clock.
const MOST_CHARGED_MS: i64 = 1000;

/// What a player's results in one game add up to.
#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u32,
    losses: u32,
    draws: u32,
    rating_change: i64,
}

/// By player and game.
type Tallies = BTreeMap<(String, String), Tally>;

/// Every broken promise; none if the run passed.
pub async fn violations(nodes: &Nodes, ledger: &Ledger) -> Vec<String> {
    let mut found = ledger.violations.clone();
    found.extend(tournaments::violations(nodes, &ledger.tournaments).await);
    let mut tallies = Tallies::new();
    for (id, notes) in &ledger.matches {
        let read = async |rest| in_time("a match", nodes.get(&notes.reader, &format!("/matches/{id}{rest}"))).await;
        let faults = match (read("").await, read("/chat?limit=200").await) {
            (Ok(state), Ok(chat)) => {
                add_result(&mut tallies, &state);
                [check_play(notes, &state), check_chat(notes, array(&chat["items"]))].concat()
            }
            (Err(error), _) | (_, Err(error)) => vec![format!("lost: {error}")],
        };
        if let (charged_ms, ply) = notes.worst_charge
            && charged_ms > MOST_CHARGED_MS
        {
            found.push(format!("match {id}: ply {ply} was charged {charged_ms} ms that nobody spent thinking"));
        }
        found.extend(faults.iter().map(|fault| format!("match {id}: {fault}")));
    }
    for account in &ledger.accounts {
        match in_time("a player", nodes.get(&account.token, "/me")).await {
            Ok(player) => found.extend(GAMES.iter().filter_map(|game| check_rating(&tallies, &player, game))),
            Err(error) => found.push(format!("player {}: lost: {error}", account.id)),
        }
    }
    let unplayed = GAMES.iter().filter(|&game| !tallies.keys().any(|(_, played)| played == game));
    found.extend(unplayed.map(|game| format!("no progress: no game of {game} was finished")));
    if ledger.acknowledged_messages == 0 {
        found.push("no progress: no message was acknowledged".to_owned());
    }
    found
}

fn check_play(notes: &Notes, state: &Value) -> Vec<String> {
    let stored: BTreeSet<_> = moves_of(state).collect();
    let lost = notes.promised_moves.difference(&stored).map(|played| format!("lost move {played:?}"));
    // A doubled move stands at a ply for which it was never sent.
    let extra = stored.difference(&notes.sent_moves).map(|played| format!("doubled or invented move {played:?}"));
    // A later release may have added fields.
    let is_kept =
        |result: &Value| result.as_object().unwrap().iter().all(|(name, value)| state["result"][name] == *value);
    let changed = notes.promised_results.iter().filter(|&result| !is_kept(result));
    lost.chain(extra).chain(changed.map(|result| format!("the result {result} became {}", state["result"]))).collect()
}

fn check_chat(notes: &Notes, messages: &[Value]) -> Vec<String> {
    let mut faults = Vec::new();
    let (mut stored, mut numbered) = (BTreeSet::new(), BTreeSet::new());
    for (index, message) in messages.iter().enumerate() {
        let (n, words) = (count(&message["n"]), text(&message["text"]).to_owned());
        if n != index + 1 {
            faults.push(format!("message {} is numbered {n}", index + 1));
        }
        if !notes.sent_messages.contains(&words) || !stored.insert(words.clone()) {
            faults.push(format!("doubled or invented {words:?}"));
        }
        numbered.insert((n, words));
    }
    faults.extend(notes.promised_messages.difference(&stored).map(|words| format!("lost {words:?}")));
    faults.extend(notes.message_numbers.difference(&numbered).map(|(n, words)| format!("{words:?} is no longer {n}")));
    faults
}

fn add_result(tallies: &mut Tallies, state: &Value) {
    let result = &state["result"];
    if result.is_null() {
        return;
    }
    for (index, seat) in array(&state["seats"]).iter().enumerate() {
        let key = (text(&seat["player"]["id"]).to_owned(), text(&state["game"]).to_owned());
        let tally = tallies.entry(key).or_default();
        match &result["winner"] {
            Value::Null => tally.draws += 1,
            winner if *winner == index => tally.wins += 1,
            _ => tally.losses += 1,
        }
        tally.rating_change += number(&result["rating_changes"][index]);
    }
}

fn check_rating(tallies: &Tallies, player: &Value, game: &str) -> Option<String> {
    let id = text(&player["id"]);
    let tally = tallies.get(&(id.to_owned(), game.to_owned())).copied().unwrap_or_default();
    let expected = json!([START_RATING + tally.rating_change, tally.wins, tally.losses, tally.draws]);
    let actual = json!(["rating", "wins", "losses", "draws"].map(|field| &player["ratings"][game][field]));
    (actual != expected)
        .then(|| format!("player {id}: {game} rating, wins, losses and draws are {actual}; results give {expected}"))
}
