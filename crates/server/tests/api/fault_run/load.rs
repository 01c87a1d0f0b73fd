//! Tables that play rated games one after another, whatever happens to the servers.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use futures_util::future::OptionFuture;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::ledger::{Account, Ledger, Notes, count};
use super::nodes::{Failure, Line, Nodes};
use super::tournaments::Tournaments;
use crate::harness::{ADMIN_TOKEN, array, eventually, in_time, number, text};

pub const GAMES: [&str; 3] = ["chess", "connect_four", "tic_tac_toe"];
/// Fewer than the seats, so that one player's games end at the same moment.
const PLAYERS: usize = 6;
const TABLES: usize = 12;
/// The last tables think this long over a move, so that their games stay open across folds and faults.
const THINKING: Duration = Duration::from_millis(60);
const SLOW_TABLES: usize = 3;
const RESIGN_AT_PLY: usize = 80;
const CLOCK_MS: i64 = 600_000;
/// Refusals that a command meets when an earlier one, of unknown outcome, was done after all.
const OVERTAKEN: [&str; 2] = ["stale_move", "not_in_progress"];

pub struct Load {
    shared: Shared,
    tables: JoinSet<()>,
    tournaments: Option<Tournaments>,
}

#[derive(Clone)]
struct Shared {
    nodes: Nodes,
    ledger: Arc<Mutex<Ledger>>,
    stopping: CancellationToken,
}

impl Load {
    /// The seed fixes each table's choices; how they interleave with faults is up to the machine.
    pub async fn start(nodes: &Nodes, seed: u64) -> Self {
        let mut load = Self::of_games(nodes, seed).await;
        load.add_tournaments(seed).await;
        load
    }

    pub async fn add_tournaments(&mut self, seed: u64) {
        self.tournaments = Some(Tournaments::start(&self.shared.nodes, seed).await);
    }

    /// Only what the last release could serve too.
    pub async fn of_games(nodes: &Nodes, seed: u64) -> Self {
        let shared = Shared { nodes: nodes.clone(), ledger: Arc::default(), stopping: CancellationToken::new() };
        for _ in 0..PLAYERS {
            let session = nodes.post("", "/players", &json!({})).await.unwrap();
            let (id, token) = (text(&session["player"]["id"]).to_owned(), text(&session["token"]).to_owned());
            shared.ledger().accounts.push(Account { id, token });
        }

        let mut seeds = StdRng::seed_from_u64(seed);
        let tables = (0..TABLES).map(|index| keep_playing(shared.clone(), index, StdRng::from_rng(&mut seeds)));
        Self { tables: tables.collect(), shared, tournaments: None }
    }

    /// Waits for more moves than could have been under way already, unless the run has failed.
    pub async fn progress(&self) {
        let goal = self.shared.ledger().acknowledged_moves + 2 * TABLES;
        eventually("play to go on", async || {
            let ledger = self.shared.ledger();
            ledger.acknowledged_moves >= goal || !ledger.violations.is_empty()
        })
        .await;
    }

    /// Waits until no match is held up any more, unless the run has failed.
    pub async fn progress_at_every_table(&self) {
        self.shared.ledger().tables_that_moved.clear();
        eventually("play to go on at every table", async || {
            let ledger = self.shared.ledger();
            ledger.tables_that_moved.len() == TABLES || !ledger.violations.is_empty()
        })
        .await;
    }

    /// Every game is resigned and its watcher sees the end, which shows that no match is stuck.
    pub async fn finish(self) -> Ledger {
        self.shared.stopping.cancel();
        in_time("every table to finish its game", self.tables.join_all()).await;
        let tournaments = OptionFuture::from(self.tournaments.map(Tournaments::finish)).await.unwrap_or_default();
        Ledger { tournaments, ..mem::take(&mut self.shared.ledger()) }
    }
}

impl Shared {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap()
    }

    fn note<T>(&self, id: &str, write: impl FnOnce(&mut Notes) -> T) -> T {
        write(self.ledger().matches.entry(id.to_owned()).or_default())
    }

    /// `None` if the command may not have been done; an error for a refusal that nothing explains.
    fn settle<T>(&self, outcome: Result<T, Failure>) -> Result<Option<T>, String> {
        match outcome {
            Ok(answer) => return Ok(Some(answer)),
            Err(Failure::Unknown) => self.ledger().unknown_outcomes += 1,
            Err(Failure::Refused(error)) if OVERTAKEN.contains(&text(&error["code"])) => {}
            Err(Failure::Refused(error)) => return Err(format!("a fair command was refused: {error}")),
        }
        Ok(None)
    }

    async fn insist(&self, account: &Account, path: &str, body: Value) -> Result<Value, String> {
        let key = rand::random::<u128>().to_string();
        loop {
            if let Some(answer) = self.settle(self.nodes.post_once(&account.token, path, &key, &body).await)? {
                return Ok(answer);
            }
        }
    }
}

async fn keep_playing(shared: Shared, table: usize, mut random: StdRng) {
    let thinking = if table >= TABLES - SLOW_TABLES { THINKING } else { Duration::ZERO };
    while !shared.stopping.is_cancelled() {
        let seats: [Account; 2] = shared.ledger().accounts.choose_multiple_array(&mut random).unwrap();
        let clock = json!({"initial_ms": CLOCK_MS});
        let settings = json!({"game": GAMES[table % GAMES.len()], "rated": true, "clock": clock});
        let played = async {
            let id = text(&shared.insist(&seats[0], "/matches", settings).await?["id"]).to_owned();
            shared.note(&id, |notes| notes.reader.clone_from(&seats[0].token));
            let game =
                Game { shared: &shared, table, id: &id, seats: &seats, lines: [None, None], random: &mut random };
            let outcome = tokio::try_join!(game.play(thinking), watch(&shared, &id));
            outcome.map_err(|violation| format!("match {id}: {violation}"))
        };
        if let Err(violation) = played.await {
            shared.ledger().violations.push(violation);
        }
    }
}

/// Both players of one match.
struct Game<'a> {
    shared: &'a Shared,
    table: usize,
    id: &'a str,
    seats: &'a [Account; 2],
    lines: [Option<Line>; 2],
    random: &'a mut StdRng,
}

impl Game<'_> {
    async fn play(mut self, thinking: Duration) -> Result<(), String> {
        let mut state = self.shared.insist(&self.seats[1], &self.path("/join"), json!({})).await?;
        let (mut remaining_ms, mut thought) = ([CLOCK_MS; 2], Duration::ZERO);
        while state["status"] == "in_progress" {
            let (seat, ply) = (count(&state["turn"]), count(&state["ply"]));
            let answer = if ply >= RESIGN_AT_PLY || self.shared.stopping.is_cancelled() {
                self.command(seat, "resign", "/resign", json!({})).await?
            } else {
                let began = Instant::now();
                sleep(thinking).await;
                thought += began.elapsed();
                if self.random.random_bool(0.15) {
                    self.chat(seat).await?;
                }
                let chosen = text(array(&state["legal_moves"]).choose(self.random).unwrap());
                self.make_move(seat, ply, chosen).await?
            };
            state = match answer {
                Some(state) if !state.is_null() => state,
                _ => self.read().await?,
            };
            self.shared.note(self.id, |notes| notes.saw_match(&state));
            if state["turn"] != seat {
                let left_ms = number(&state["clock"]["remaining_ms"][seat]);
                let charged_ms = mem::replace(&mut remaining_ms[seat], left_ms) - left_ms;
                let unearned_ms = charged_ms - mem::take(&mut thought).as_millis() as i64;
                self.shared.note(self.id, |notes| notes.worst_charge = notes.worst_charge.max((unearned_ms, ply)));
            }
        }
        if state["status"] == "completed" { Ok(()) } else { Err(format!("it started, and is now {}", state["status"])) }
    }

    /// When the outcome is unknown, players either send the move again or give up and read.
    async fn make_move(&mut self, seat: usize, ply: usize, chosen: &str) -> Result<Option<Value>, String> {
        self.shared.note(self.id, |notes| notes.sent_moves.insert((ply, chosen.to_owned())));
        loop {
            let answer = self.command(seat, "move", "/moves", json!({"move": chosen, "ply": ply})).await?;
            if answer.is_some() {
                self.shared.note(self.id, |notes| notes.promised_moves.insert((ply, chosen.to_owned())));
                self.shared.ledger().acknowledged_moves += 1;
                self.shared.ledger().tables_that_moved.insert(self.table);
            }
            if answer.is_some() || self.random.random_bool(0.3) {
                return Ok(answer);
            }
        }
    }

    async fn chat(&mut self, seat: usize) -> Result<(), String> {
        let words = format!("message {:x}", self.random.random::<u64>());
        self.shared.note(self.id, |notes| notes.sent_messages.insert(words.clone()));
        let Some(message) = self.command(seat, "chat", "/chat", json!({"text": words})).await? else { return Ok(()) };
        self.shared.ledger().acknowledged_messages += 1;
        self.shared.note(self.id, |notes| match message {
            Value::Null => _ = notes.promised_messages.insert(words),
            message => notes.saw_message(&message),
        });
        Ok(())
    }

    /// Sends over HTTP or a socket, by chance. A socket's `ok` has no body, and comes back as null.
    async fn command(&mut self, seat: usize, kind: &str, path: &str, mut body: Value) -> Result<Option<Value>, String> {
        let (nodes, token) = (&self.shared.nodes, &self.seats[seat].token);
        if self.random.random() {
            // Whoever is heard through another node is back, and would be charged for a later wait at a frozen one.
            self.lines[seat].take_if(|line| !nodes.still_lists(line));
            return self.shared.settle(nodes.post(token, &self.path(path), &body).await);
        }
        let mut line = match self.lines[seat].take() {
            Some(line) => line,
            None => nodes.socket(token).await,
        };
        (body["type"], body["match_id"]) = (kind.into(), self.id.into());
        let outcome = line.ask(body, |_| {}).await;
        self.lines[seat] = outcome.is_ok().then_some(line);
        self.shared.settle(outcome.map(|()| Value::Null))
    }

    /// A loss is caught here and now, since playing the same move again would hide it from the checker.
    async fn read(&mut self) -> Result<Value, String> {
        let promised = self.shared.note(self.id, |notes| notes.promised_ply());
        let state = self.shared.nodes.get(ADMIN_TOKEN, &self.path("")).await;
        let state = state.map_err(|error| format!("it cannot be read: {error}"))?;
        if count(&state["ply"]) < promised {
            return Err(format!("lost moves: {promised} were promised, and a later read has {}", state["ply"]));
        }
        Ok(state)
    }

    fn path(&self, rest: &str) -> String {
        format!("/matches/{}{rest}", self.id)
    }
}

/// Notes everything that a socket is shown, watching again after each break, until it is shown the result.
/// It is the admin's, since a player who is watching is back, even while their move waits at a frozen node.
async fn watch(shared: &Shared, id: &str) -> Result<(), String> {
    let mut seq = 0;
    loop {
        let mut line = shared.nodes.socket(ADMIN_TOKEN).await;
        let mut early = Vec::new();
        let asked = line.ask(json!({"type": "watch", "match_id": id}), |event| early.push(event.clone())).await;
        let watching = shared.settle(asked)?.is_some();
        let mut early = early.into_iter();
        while let Some(event) = match early.next() {
            None if watching => line.receive().await,
            event => event,
        } {
            if event["match_id"] != id {
                continue;
            }
            shared.note(id, |notes| notes.saw_event(&event));
            shared.ledger().events_shown += 1;
            if let Some(next) = event["seq"].as_u64() {
                let follows = if event["type"] == "snapshot" { next >= seq } else { next == seq + 1 };
                if !follows {
                    return Err(format!("a watcher was shown seq {seq}, and then {} at {next}", event["type"]));
                }
                seq = next;
            }
            if !event["result"].is_null() || !event["match"]["result"].is_null() {
                return Ok(());
            }
        }
    }
}
