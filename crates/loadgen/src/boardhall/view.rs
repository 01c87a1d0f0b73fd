//! What one socket knows of a match, and the checks on the order of its events.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::http::RATE_LIMIT_ADVICE;

const ABORTED: &str = "it was aborted; if --rate is low, raise the server's --first-move-seconds";

/// A match as its events describe it.
#[derive(Debug, Default)]
pub struct MatchView {
    pub(super) id: String,
    /// `None` until the first snapshot.
    pub(super) seq: Option<u64>,
    pub(super) ply: u32,
    /// `None` once the game is over.
    pub(super) turn: Option<usize>,
    /// Still JSON, since only the seat to move needs it read.
    pub(super) legal_moves: String,
    pub(super) last_move: String,
    pub(super) rematch_id: Option<String>,
    /// The number of events other than snapshots, over every match that this view has followed.
    pub(super) events: u64,
}

/// The fields of every kind of frame. A tagged enum would buffer each frame first, at several times the cost.
#[derive(Deserialize)]
struct Frame<'a> {
    r#type: &'a str,
    match_id: Option<&'a str>,
    seq: Option<u64>,
    ply: Option<u32>,
    seat: Option<usize>,
    r#move: Option<&'a str>,
    turn: Option<usize>,
    legal_moves: Option<&'a RawValue>,
    r#match: Option<Match<'a>>,
    rematch_id: Option<String>,
    aborted: Option<IgnoredAny>,
    code: Option<&'a str>,
    detail: Option<Cow<'a, str>>,
}

#[derive(Deserialize)]
struct Match<'a> {
    ply: u32,
    turn: Option<usize>,
    #[serde(borrow)]
    legal_moves: &'a RawValue,
    moves: Vec<Move<'a>>,
    rematch_id: Option<String>,
    aborted: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Move<'a> {
    r#move: &'a str,
}

impl MatchView {
    /// Forgets the last match, and waits for a snapshot of this one.
    pub fn follow(&mut self, match_id: &str) {
        *self = Self { id: match_id.to_owned(), events: self.events, ..Self::default() };
    }

    /// Applies a frame from the server. A refusal, or an event out of order, is an error.
    pub fn apply(&mut self, frame: &[u8]) -> Result<()> {
        let text = str::from_utf8(frame)?;
        let frame: Frame = serde_json::from_str(text).with_context(|| format!("unreadable frame {text}"))?;
        if let Some(rematch) = self.rematch_id.take_if(|id| frame.r#type == "snapshot" && frame.match_id == Some(id)) {
            self.follow(&rematch);
        }
        let applied = match frame.r#type {
            "error" => self.apply_error(&frame),
            _ if frame.match_id != Some(&self.id) => Ok(()),
            "snapshot" => self.check_snapshot_seq(frame.seq).and_then(|()| self.apply_match(frame)),
            "updated" => self.check_event_seq(frame.seq).and_then(|()| self.apply_match(frame)),
            "changed" => self.check_event_seq(frame.seq).and_then(|()| self.apply_change(frame)),
            "moved" | "played" => self.check_event_seq(frame.seq).and_then(|()| self.apply_move(&frame)),
            _ => Ok(()),
        };
        applied.with_context(|| format!("match {}", self.id))
    }

    pub(super) fn is_over(&self) -> bool {
        self.seq.is_some() && self.turn.is_none()
    }

    fn apply_error(&self, frame: &Frame) -> Result<()> {
        let detail = frame.detail.as_deref().unwrap_or_default();
        match frame.code.unwrap_or_default() {
            // The clock ran out while a move was on its way.
            "not_in_progress" if self.is_over() => Ok(()),
            "rate_limited" => bail!("the server refused a frame: {detail}; {RATE_LIMIT_ADVICE}"),
            code => bail!("the server refused a frame with {code}: {detail}"),
        }
    }

    /// A snapshot may skip events, but not undo one.
    fn check_snapshot_seq(&mut self, seq: Option<u64>) -> Result<()> {
        let seq = seq.context("a snapshot has no seq")?;
        let last = self.seq.replace(seq).unwrap_or(0);
        ensure!(seq >= last, "out of order: a snapshot at seq {seq} came after seq {last}");
        Ok(())
    }

    fn check_event_seq(&mut self, seq: Option<u64>) -> Result<()> {
        let seq = seq.context("an event has no seq")?;
        let last = self.seq.replace(seq).context("out of order: an event came before the snapshot")?;
        ensure!(seq == last + 1, "out of order: seq {seq} came after seq {last}");
        self.events += 1;
        Ok(())
    }

    fn apply_match(&mut self, frame: Frame) -> Result<()> {
        let state = frame.r#match.context("a frame lacks its match")?;
        ensure!(state.aborted.is_none(), ABORTED);
        (self.ply, self.turn, self.rematch_id) = (state.ply, state.turn, state.rematch_id);
        state.legal_moves.get().clone_into(&mut self.legal_moves);
        state.moves.last().map_or("", |last| last.r#move).clone_into(&mut self.last_move);
        Ok(())
    }

    fn apply_change(&mut self, frame: Frame) -> Result<()> {
        ensure!(frame.aborted.is_none(), ABORTED);
        ensure!(
            frame.ply == Some(self.ply),
            "out of order: a change at ply {:?} came after ply {}",
            frame.ply,
            self.ply
        );
        (self.turn, self.rematch_id) = (frame.turn, frame.rematch_id);
        Ok(())
    }

    fn apply_move(&mut self, frame: &Frame) -> Result<()> {
        let (Some(ply), Some(seat), Some(played), Some(legal_moves)) =
            (frame.ply, frame.seat, frame.r#move, frame.legal_moves)
        else {
            bail!("a moved event lacks its ply, seat, move or legal_moves");
        };
        ensure!(ply == self.ply + 1, "out of order: ply {ply} came after ply {}", self.ply);
        ensure!(Some(seat) == self.turn, "out of order: seat {seat} moved out of turn");
        (self.ply, self.turn) = (ply, frame.turn);
        legal_moves.get().clone_into(&mut self.legal_moves);
        played.clone_into(&mut self.last_move);
        Ok(())
    }
}
