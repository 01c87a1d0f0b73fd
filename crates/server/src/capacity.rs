//! Whether there is room for one more match. Matches under way are never turned away.

use crate::app::App;
use crate::error::{Code, Result};
use crate::record::{Account, MatchId};
use crate::room::Entrant;

/// The player, ready to sit down in a new match, or in `joining`.
pub async fn entrant(app: &App, account: &Account, joining: Option<MatchId>) -> Result<Entrant> {
    if joining.is_none() {
        check_rooms(app)?;
    }
    let most = app.config.limits.max_matches;
    if app.store.count_open_seats(account.persona.id, joining).await? >= most {
        return Err(Code::NotAllowed.because(format!("you have {most} unfinished matches; finish or abort one first")));
    }
    app.players.entrant(account).await
}

pub fn check_rooms(app: &App) -> Result<()> {
    if app.hall.rooms_in_memory() >= app.config.limits.max_rooms as usize {
        return Err(Code::Unavailable.because("the server holds as many matches as it can"));
    }
    Ok(())
}

pub fn check_bots(app: &App) -> Result<()> {
    match app.config.limits.max_bot_games {
        0 => Err(Code::NotAllowed.because("bot_level: this server has no built-in bots")),
        most if app.guard.bot_games.held(()) >= most => {
            Err(Code::Unavailable.because("the built-in bots are playing as many games as they can"))
        }
        _ => Ok(()),
    }
}
