//! Making a tournament.

use std::collections::HashSet;

use uuid::Uuid;

use super::service::{Tournaments, member};
use super::snapshot::Snapshot;
use crate::domain::{
    Caller, Code, EntryMode, IdempotencyKey, Made, MatchSetup, PlayerId, Result, Tournament, TournamentMakers,
    TournamentSettings, quoted,
};
use crate::services::idempotency::once;
use crate::store::TournamentSave;
use crate::support::Payer;
use crate::wire::TournamentView;

const MOST_UNFINISHED: usize = 200;
const MOST_UNFINISHED_PER_PLAYER: usize = 5;

pub struct NewTournament {
    pub settings: TournamentSettings,
    /// Ids or names.
    pub players: Vec<String>,
    pub key: Option<IdempotencyKey>,
}

impl Tournaments {
    pub async fn create(&self, caller: &Caller, new: NewTournament) -> Result<Made<TournamentView>> {
        if caller.staff().is_err() && self.accounts.club.get().tournaments == TournamentMakers::Organisers {
            return Err(Code::Forbidden.because("only an organiser can make a tournament on this server"));
        }
        if member(caller).is_some() && caller.player()?.account.muted {
            return Err(Code::Forbidden.because("an admin has muted you, so you cannot make a tournament"));
        }
        let (director, key) = (&self.director, new.key);
        once(&director.store, key, director.time.now().wall, self.make(member(caller), new), |id| {
            self.reader.view_of(id)
        })
        .await
    }

    async fn make(&self, owner: Option<PlayerId>, new: NewTournament) -> Result<TournamentView> {
        let (director, NewTournament { settings, players, key }) = (&self.director, new);
        director.store.require_current_peers("tournaments")?;
        let settings = self.check_game(settings.checked()?)?;
        let is_whole_field = settings.entry == EntryMode::Closed && !players.is_empty() && !settings.format.is_arena();
        if let Some(cause) = settings.format.too_many(players.len()) {
            return Err(Code::InvalidRequest.because(format!("players: {cause}")));
        }
        if let Some(cause) = settings.format.too_few(players.len()).filter(|_| is_whole_field) {
            return Err(Code::InvalidRequest.because(cause));
        }
        self.check_room_for(owner).await?;
        let players = self.find_all(owner, &settings, &players).await?;
        let (ratings, now) = (director.ratings(&settings, &players).await?, director.time.now().wall);
        let build = move || {
            let empty = Tournament::new(Uuid::now_v7(), settings, owner, now);
            let mut state = empty.clone();
            players.iter().try_for_each(|player| state.enter(*player, ratings[player], true, now))?;
            state.head.seq = 1;
            let snapshot = Snapshot::new(state);
            Ok((TournamentSave::new(&empty, &snapshot.state, now), snapshot)) as Result<_>
        };
        let (save, snapshot) = director.blocking.run(Payer::Server, build).await??;
        director.store.add_tournament(save, key).await?;
        director.wake.notify_one();
        self.reader.view(&snapshot).await
    }

    fn check_game(&self, mut settings: TournamentSettings) -> Result<TournamentSettings> {
        let spec = &mut settings.spec;
        let mut setup = MatchSetup::new(&self.director.catalogue, &spec.game, &spec.options, 0)?;
        if setup.seat_count() != 2 {
            return Err(Code::InvalidOptions
                .because(format!("options: a tournament's game has two seats, not {}", setup.seat_count())));
        }
        setup.set_rated(spec.rated)?;
        setup.set_clock(spec.clock)?;
        spec.game = setup.game().name().into();
        Ok(settings)
    }

    async fn check_room_for(&self, owner: Option<PlayerId>) -> Result<()> {
        let owners = self.director.store.owners_of_unfinished_tournaments().await?;
        // Members cannot use up the organisers' half.
        let most = if owner.is_some() { MOST_UNFINISHED / 2 } else { MOST_UNFINISHED };
        if owners.len() >= most {
            return Err(
                Code::NotAllowed.because(format!("{most} tournaments have yet to end; finish or cancel one first"))
            );
        }
        if owner.is_some() && owners.iter().filter(|&&other| other == owner).count() >= MOST_UNFINISHED_PER_PLAYER {
            let cause =
                format!("you have {MOST_UNFINISHED_PER_PLAYER} unfinished tournaments; finish or cancel one first");
            return Err(Code::NotAllowed.because(cause));
        }
        Ok(())
    }

    async fn find_all(
        &self,
        owner: Option<PlayerId>,
        settings: &TournamentSettings,
        players: &[String],
    ) -> Result<Vec<PlayerId>> {
        let (mut ids, mut seen) = (Vec::new(), HashSet::new());
        for player in players {
            let account = self.find_entrant(owner, player).await?;
            settings.check_group(&account)?;
            let id = account.profile.id;
            if !seen.insert(id) {
                return Err(Code::InvalidRequest.because(format!("players: {} is named twice", quoted(player))));
            }
            ids.push(id);
        }
        Ok(ids)
    }
}
