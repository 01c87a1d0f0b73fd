//! Accepting, declining and cancelling a challenge.

use axum::extract::State;

use super::fields::Fields;
use super::game::Game;
use super::play::act;
use super::reply::{JsonReply, ok};
use super::settings::seat;
use crate::domain::{Action, Code, MatchId, OfferKind, PlayerId, Result, SignedIn, match_before_rematch};
use crate::http::{Id, Use};
use crate::services::{LichessListeners, LichessNotice, MatchPlay, SeatChoice};

/// A key, and its wording.
type DeclineReason = (&'static str, &'static str);

const NO_REASON: DeclineReason = ("generic", "Not accepting challenges.");
const REASONS: [DeclineReason; 10] = [
    ("later", "Not now; ask again later."),
    ("toofast", "The clock is too fast."),
    ("tooslow", "The clock is too slow."),
    ("timecontrol", "Not with this clock."),
    ("rated", "Only rated games."),
    ("casual", "Only casual games."),
    ("standard", "Only standard chess."),
    ("variant", "Not this variant."),
    ("nobot", "Not against bots."),
    ("onlybot", "Only against bots."),
];

/// Who awaits `player`'s answer. Clients expect `not_found` for a challenge that is gone.
fn challenger_of(game: &Game, player: PlayerId) -> Result<PlayerId> {
    match game.challenge() {
        Some((_, challenger, invitee)) if invitee.id == player && !game.is_over() => Ok(challenger.id),
        _ => Err(Code::NotFound.because("you have no open challenge with this id")),
    }
}

enum Challenge {
    Match(Game),
    /// It has no match yet. This is the one that has ended.
    RematchOf(MatchId),
}

async fn find(play: &MatchPlay, me: &SignedIn, id: MatchId) -> Result<Challenge> {
    match Game::read(play, id).await {
        Err(error) if error.is_not_found() => {
            let earlier = Game::read(play, match_before_rematch(id)).await?;
            let is_offered = earlier.view.offers.rematch.contains(&(1 - earlier.seat_of(me.id())?));
            if is_offered { Ok(Challenge::RematchOf(earlier.view.item.id)) } else { Err(error) }
        }
        game => game.map(Challenge::Match),
    }
}

pub async fn accept(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id, fields: Fields) -> JsonReply {
    let game = match find(&play, &me, id).await? {
        Challenge::Match(game) => game,
        Challenge::RematchOf(earlier) => return act(&play, earlier, &me, Action::AcceptRematch).await,
    };
    if game.is_open_challenge() {
        let wanted = if let SeatChoice::Number(seat) = seat(&fields)? { seat.try_into().ok() } else { None };
        play.join(&me, id, wanted).await?;
    } else if !game.has_started() || game.seat_of(me.id()).is_err() {
        challenger_of(&game, me.id())?;
        play.join(&me, id, None).await?;
    }
    Ok(ok())
}

pub fn decline_reason(key: &str) -> DeclineReason {
    REASONS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).unwrap_or(NO_REASON)
}

pub async fn decline(
    State(play): Use<MatchPlay>,
    State(listeners): Use<LichessListeners>,
    me: SignedIn,
    Id(id): Id,
    fields: Fields,
) -> JsonReply {
    let challenger = match find(&play, &me, id).await? {
        Challenge::Match(game) => challenger_of(&game, me.id())?,
        Challenge::RematchOf(earlier) => return act(&play, earlier, &me, Action::Decline(OfferKind::Rematch)).await,
    };
    let (key, _) = decline_reason(fields.text("reason").unwrap_or_default());
    for player in [challenger, me.id()] {
        listeners.notify(player, LichessNotice::Declining(id, key.to_owned())).await;
    }
    act(&play, id, &me, Action::Abort).await
}

/// As on Lichess, it also aborts a game that has only just begun.
pub async fn cancel(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    let game = Game::read(&play, id).await?;
    if game.is_over() || game.seat_of(me.id()).is_err() {
        return play.cancel_open(&me, id).await.map(|_| ok());
    }
    act(&play, id, &me, Action::Abort).await
}
