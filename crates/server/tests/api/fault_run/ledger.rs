//! What the clients sent, and what they were told. The checker holds the server to it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::harness::{array, number, text};

#[derive(Clone)]
pub struct Account {
    pub id: String,
    pub token: String,
}

#[derive(Default)]
pub struct Ledger {
    pub tournaments: Vec<String>,
    pub accounts: Vec<Account>,
    /// Every match whose creation was acknowledged, by id.
    pub matches: BTreeMap<String, Notes>,
    pub acknowledged_moves: usize,
    pub tables_that_moved: BTreeSet<usize>,
    pub acknowledged_messages: usize,
    pub events_shown: usize,
    pub unknown_outcomes: usize,
    /// Broken promises that were plain during play.
    pub violations: Vec<String>,
}

/// One match. "Promised" is acknowledged in a reply, or shown in a read or an event.
#[derive(Default)]
pub struct Notes {
    /// The token of the player in seat 0, who may read the chat.
    pub reader: String,
    /// Each with the number of moves before it.
    pub sent_moves: BTreeSet<(usize, String)>,
    pub promised_moves: BTreeSet<(usize, String)>,
    /// Every message is different, and is sent once.
    pub sent_messages: BTreeSet<String>,
    pub promised_messages: BTreeSet<String>,
    /// The `n` of the promised messages that came with one.
    pub message_numbers: BTreeSet<(usize, String)>,
    pub promised_results: Vec<Value>,
    /// The most milliseconds that a turn cost beyond its thinking, and its ply.
    pub worst_charge: (i64, usize),
}

impl Notes {
    /// How many moves any read that starts now must show.
    pub fn promised_ply(&self) -> usize {
        self.promised_moves.last().map_or(0, |(ply, _)| ply + 1)
    }

    pub fn saw_match(&mut self, state: &Value) {
        self.promised_moves.extend(moves_of(state));
        self.saw_result(&state["result"]);
    }

    pub fn saw_message(&mut self, message: &Value) {
        let words = text(&message["text"]);
        self.promised_messages.insert(words.to_owned());
        self.message_numbers.insert((count(&message["n"]), words.to_owned()));
    }

    pub fn saw_event(&mut self, event: &Value) {
        match text(&event["type"]) {
            "snapshot" => {
                self.saw_match(&event["match"]);
                array(&event["chat"]).iter().for_each(|message| self.saw_message(message));
            }
            "updated" => self.saw_match(&event["match"]),
            "moved" => {
                self.promised_moves.insert((count(&event["ply"]) - 1, text(&event["move"]).to_owned()));
                self.saw_result(&event["result"]);
            }
            "chat" => self.saw_message(event),
            _ => {}
        }
    }

    fn saw_result(&mut self, result: &Value) {
        if !result.is_null() && !self.promised_results.contains(result) {
            self.promised_results.push(result.clone());
        }
    }
}

pub fn moves_of(state: &Value) -> impl Iterator<Item = (usize, String)> {
    array(&state["moves"]).iter().map(|played| text(&played["move"]).to_owned()).enumerate()
}

pub fn count(value: &Value) -> usize {
    number(value).try_into().unwrap()
}
