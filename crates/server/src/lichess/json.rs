//! A match in Lichess's words. Clients stop at a missing key, and some at a null one.

use boardhall_core::Seat;
use serde_json::{Value, json};

use super::game::Game;
use super::site::Site;
use crate::domain::{DAY_MS, LichessVariant, MatchId, Reason, promised_rematch_id};
use crate::wire::{MoveView, SeatedPlayer};

/// What Lichess gives each side of an untimed game.
const NO_CLOCK_MS: i64 = i32::MAX as i64;
/// Each speed's key and name, and the seconds for forty moves at which the next begins.
pub const SPEEDS: [(&str, &str, i64); 6] = [
    ("ultraBullet", "UltraBullet", 30),
    ("bullet", "Bullet", 180),
    ("blitz", "Blitz", 480),
    ("rapid", "Rapid", 1_500),
    ("classical", "Classical", 21_600),
    CORRESPONDENCE,
];
const CORRESPONDENCE: (&str, &str, i64) = ("correspondence", "Correspondence", i64::MAX);

pub fn without_nulls(mut value: Value) -> Value {
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(|field| *field = without_nulls(field.take()));
    }
    value
}

/// On Lichess, a user's id is their name in lower case.
pub fn user_id(name: &str) -> String {
    name.to_lowercase()
}

pub fn title(is_bot: bool) -> Option<&'static str> {
    is_bot.then_some("BOT")
}

fn color(seat: Seat) -> &'static str {
    if seat == 0 { "white" } else { "black" }
}

fn user(person: &SeatedPlayer) -> Value {
    json!({
        "id": user_id(&person.name), "name": person.name, "title": title(person.bot),
        "rating": person.rating, "aiLevel": person.bot_level,
    })
}

impl Game {
    pub fn as_challenge(&self, status: &str, site: &Site) -> Option<Value> {
        let (seat, challenger, invitee) = self.challenge()?;
        let invitee = json!({"id": user_id(&invitee.name), "name": invitee.name});
        Some(self.challenge_with(
            json!({
                "status": status, "challenger": user(challenger), "destUser": invitee,
                "color": color(seat), "finalColor": color(seat),
            }),
            self.view.item.id,
            site,
        ))
    }

    /// The offer of a rematch, as a challenge to the player in `seat`.
    pub fn as_rematch(&self, seat: Seat, status: &str, site: &Site) -> Option<Value> {
        let id = self.view.item.id;
        // The challenger takes the colour that this player had.
        Some(self.challenge_with(json!({
            "status": status, "challenger": user(self.player_in(1 - seat)?), "destUser": user(self.player_in(seat)?),
            "color": color(seat), "finalColor": color(seat), "rematchOf": id,
        }), promised_rematch_id(id), site))
    }

    pub fn as_open_challenge(&self, site: &Site) -> Value {
        let id = self.view.item.id;
        let [white, black] = [0, 1].map(|seat| format!("{}?seat={seat}", site.match_page(id)));
        let own = json!({"status": "created", "color": "random", "urlWhite": white, "urlBlack": black, "open": {}});
        let mut challenge = self.challenge_with(own, id, site);
        (challenge["challenger"], challenge["destUser"]) = (Value::Null, Value::Null);
        challenge
    }

    /// Adds what every kind of challenge has.
    fn challenge_with(&self, mut challenge: Value, id: MatchId, site: &Site) -> Value {
        let common = json!({
            "id": id, "url": site.match_page(id), "variant": self.variant_json(), "rated": self.view.item.rated,
            "speed": self.speed().0, "perf": {"name": self.perf().1, "icon": "♟"}, "timeControl": self.time_control(),
            "initialFen": self.initial_fen(),
        });
        if let (Some(fields), Value::Object(common)) = (challenge.as_object_mut(), common) {
            fields.extend(common);
        }
        without_nulls(challenge)
    }

    /// As the challenge of a built-in bot returns it.
    pub fn as_new_game(&self) -> Value {
        let (view, (status_id, status)) = (&self.view, self.status());
        without_nulls(json!({
            "id": view.item.id, "fullId": view.item.id, "variant": self.variant_json(), "speed": self.speed().0,
            "perf": self.perf().0, "rated": view.item.rated, "fen": view.position.position, "turns": view.ply,
            "source": "ai", "status": {"id": status_id, "name": status}, "createdAt": self.created_at_ms(),
            "player": view.position.turn.map(color),
        }))
    }

    /// As `gameStart`, `gameFinish` and the list of running games show it to the player in `seat`.
    pub fn as_seen_from(&self, seat: Seat) -> Value {
        let (view, (status_id, status)) = (&self.view, self.status());
        let opponent = self.player_in(1 - seat).map(|opponent| {
            json!({
                "id": user_id(&opponent.name), "username": opponent.name,
                "rating": opponent.rating, "ai": opponent.bot_level,
            })
        });
        without_nulls(json!({
            "id": view.item.id, "gameId": view.item.id, "fullId": view.item.id, "color": color(seat), "opponent": opponent,
            "fen": view.position.position, "lastMove": view.moves.last().map_or("", |played| &played.text),
            "hasMoved": view.moves.iter().any(|played| played.seat == seat), "isMyTurn": view.position.turn == Some(seat),
            "secondsLeft": self.remaining_ms(seat).unwrap_or(NO_CLOCK_MS) / 1_000, "source": "friend",
            "status": {"id": status_id, "name": status}, "winner": self.winner(), "rated": view.item.rated,
            "variant": self.variant_json(), "speed": self.speed().0, "perf": self.perf().0,
            "compat": {"bot": true, "board": true}, "tournamentId": view.item.tournament_id,
        }))
    }

    pub fn as_full(&self) -> Value {
        let clock = self.view.item.clock.as_ref();
        without_nulls(json!({
            "type": "gameFull", "id": self.view.item.id, "variant": self.variant_json(), "rated": self.view.item.rated,
            "speed": self.speed().0, "perf": {"name": self.perf().1}, "createdAt": self.created_at_ms(),
            "clock": clock.map(|clock| json!({"initial": clock.initial_ms, "increment": clock.increment_ms})),
            "white": self.player_in(0).map(user), "black": self.player_in(1).map(user),
            "initialFen": self.initial_fen(), "state": self.as_state(), "tournamentId": self.view.item.tournament_id,
        }))
    }

    pub fn as_state(&self) -> Value {
        let view = &self.view;
        let time = |seat| self.remaining_ms(seat).unwrap_or(NO_CLOCK_MS);
        let increment = view.item.clock.as_ref().map_or(0, |clock| clock.increment_ms);
        let offers = |agreed: &[Seat], seat| (agreed.contains(&seat) && !self.is_over()).then_some(true);
        without_nulls(json!({
            "type": "gameState", "moves": self.moves(|played| &played.text),
            "wtime": time(0), "btime": time(1), "winc": increment, "binc": increment,
            "status": self.status().1, "winner": self.winner(),
            "wdraw": offers(&view.offers.draw, 0), "bdraw": offers(&view.offers.draw, 1),
            "wtakeback": offers(&view.offers.takeback, 0), "btakeback": offers(&view.offers.takeback, 1),
        }))
    }

    pub fn as_export(&self) -> Value {
        let side = |seat| self.player_in(seat).map(|player| json!({"user": user(player), "rating": player.rating}));
        let item = &self.view.item;
        let clock = item.clock.as_ref().map(|clock| {
            let (initial, increment) = (clock.initial_ms / 1_000, clock.increment_ms / 1_000);
            json!({"initial": initial, "increment": increment, "totalTime": initial + 40 * increment})
        });
        let last_move_at = item.ended_at.or(item.started_at).unwrap_or(item.created_at).0.0;
        without_nulls(json!({
            "id": self.view.item.id, "rated": self.view.item.rated, "variant": self.variant.key_and_name().0,
            "speed": self.speed().0, "perf": self.perf().0, "createdAt": self.created_at_ms(), "clock": clock,
            "status": self.status().1, "winner": self.winner(), "players": {"white": side(0), "black": side(1)},
            "lastMoveAt": last_move_at, "initialFen": self.chosen_start(), "moves": self.moves(|played| &played.notation),
        }))
    }

    fn moves(&self, spelling: impl Fn(&MoveView) -> &str) -> String {
        self.view.moves.iter().map(spelling).collect::<Vec<_>>().join(" ")
    }

    fn variant_json(&self) -> Value {
        let (key, name) = self.variant.key_and_name();
        json!({"key": key, "name": name})
    }

    fn chosen_start(&self) -> Option<&str> {
        matches!(self.variant, LichessVariant::FromPosition | LichessVariant::Chess960)
            .then_some(&self.view.start_position)
    }

    fn initial_fen(&self) -> &str {
        self.chosen_start().unwrap_or("startpos")
    }

    pub fn created_at_ms(&self) -> i64 {
        self.view.item.created_at.0.0
    }

    fn remaining_ms(&self, seat: Seat) -> Option<i64> {
        self.view.item.clock.as_ref()?.remaining_ms.as_ref()?.get(usize::from(seat)).copied()
    }

    fn time_control(&self) -> Value {
        match &self.view.item.clock {
            None => json!({"type": "unlimited"}),
            Some(clock) if clock.initial_ms >= DAY_MS => {
                json!({"type": "correspondence", "daysPerTurn": clock.initial_ms / DAY_MS})
            }
            Some(clock) => {
                let (limit, increment) = (clock.initial_ms / 1_000, clock.increment_ms / 1_000);
                let minutes = (limit as f64 / 0.6).round() / 100.0;
                json!({"type": "clock", "limit": limit, "increment": increment, "show": format!("{minutes}+{increment}")})
            }
        }
    }

    fn speed(&self) -> (&'static str, &'static str) {
        let clock = self.view.item.clock.as_ref();
        let seconds = clock.map_or(i64::MAX, |clock| (clock.initial_ms + 40 * clock.increment_ms) / 1_000);
        let (key, name, _) = SPEEDS.into_iter().find(|&(_, _, next)| seconds < next).unwrap_or(CORRESPONDENCE);
        (key, name)
    }

    pub fn perf(&self) -> (&'static str, &'static str) {
        match self.variant {
            LichessVariant::Standard | LichessVariant::FromPosition => self.speed(),
            variant => variant.key_and_name(),
        }
    }

    fn winner(&self) -> Option<&'static str> {
        self.view.item.result.as_ref()?.winner.map(color)
    }

    fn status(&self) -> (u8, &'static str) {
        match self.view.item.result.as_ref().map(|result| result.reason) {
            None if self.is_over() => (25, "aborted"),
            None if self.has_started() => (20, "started"),
            None => (10, "created"),
            Some(Reason::Checkmate) => (30, "mate"),
            Some(Reason::Resignation) => (31, "resign"),
            Some(Reason::Stalemate) => (32, "stalemate"),
            Some(Reason::Abandoned | Reason::Forfeit) => (33, "timeout"),
            Some(Reason::InsufficientMaterial | Reason::Repetition | Reason::MoveRule | Reason::Agreement) => {
                (34, "draw")
            }
            Some(Reason::Timeout) => (35, "outoftime"),
            Some(Reason::VariantEnd | Reason::Line | Reason::BoardFull) => (60, "variantEnd"),
        }
    }
}
