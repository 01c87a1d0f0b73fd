//! Steps, refusals and results in plain words.

use boardhall_core::{AnyGame, History, MoveError, Outcome, Reason, Seat, Step};

const LINE_WIDTH: usize = 78;

pub(super) fn side(game: &AnyGame, seat: Seat) -> String {
    capitalised(game.sides().get(usize::from(seat)).unwrap_or(&"nobody"))
}

pub(super) fn step(game: &AnyGame, step: &Step) -> String {
    match step {
        Step::Move(played) => format!("{} plays {}.", side(game, played.seat), played.notation),
        Step::Resignation(seat) => format!("{} resigns.", side(game, *seat)),
        Step::Claim(_) => format!("{} claims a draw.", side(game, game.turn())),
    }
}

pub(super) fn refusal(cause: &MoveError) -> String {
    format!("Not played: {cause}.")
}

/// How the game ended, if it has.
pub(super) fn result(history: &History) -> Option<String> {
    let game = history.game();
    let outcome = match history.steps().last() {
        Some(Step::Claim(reason)) => Outcome::draw(*reason),
        Some(Step::Resignation(seat)) if game.resignation_draws(*seat) => {
            return Some("The game is drawn: the other side has no pieces to win with.".into());
        }
        Some(Step::Resignation(_)) if history.is_over() => {
            let winner = history.seats_in_play().next().map_or("Nobody".into(), |seat| side(game, seat));
            return Some(format!("{winner} wins by resignation."));
        }
        _ => game.outcome()?,
    };
    let how = match outcome.reason {
        Reason::Line => outcome.line.map_or(" with a line".into(), |line| format!(" with {} in a row", line.len())),
        Reason::BoardFull => " on a full board".into(),
        Reason::Checkmate => " by checkmate".into(),
        Reason::Stalemate => " by stalemate".into(),
        Reason::InsufficientMaterial => ": neither side has the pieces to win".into(),
        Reason::Repetition => " by repetition".into(),
        Reason::MoveRule => ": too many moves without a capture or a pawn move".into(),
        Reason::VariantEnd => game.variant().map(|name| format!(" at {}", name.replace('_', " "))).unwrap_or_default(),
    };
    Some(match outcome.winner {
        Some(seat) => format!("{} wins{how}.", side(game, seat)),
        None => format!("The game is drawn{how}."),
    })
}

/// Items with spaces between, in lines that fit a terminal.
pub(super) fn wrapped(items: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() < LINE_WIDTH => line.extend([" ", item]),
            _ => lines.push(item.clone()),
        }
    }
    lines.join("\n")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
