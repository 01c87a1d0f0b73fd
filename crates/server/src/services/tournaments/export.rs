//! A tournament as a file: its games as PGN, its crosstable as TRF, and its standings as CSV.

use boardhall_core::Game;
use boardhall_core::chess::Chess;
use boardhall_tournament::{Colour, trf};
use futures_util::{Stream, StreamExt, stream};
use uuid::Uuid;

use super::reader::TournamentReader;
use crate::domain::{Code, Format, Result, Status, Tiebreaks};
use crate::support::Meter;
use crate::wire::{OutcomeView, text_cell, to_csv, to_json, to_pgn};

/// Exporting this many moves costs as much as a request.
const MOVES_PER_REQUEST: usize = 200;

type Figure = fn(&Tiebreaks) -> Option<f64>;

impl TournamentReader {
    /// The games that have a result, by round and board.
    pub async fn pgn(&self, id: Uuid, meter: Meter) -> Result<impl Stream<Item = Result<String>> + use<>> {
        let state = &self.cache.current(id).await?.state;
        if state.head.settings.spec.game != Chess::NAME {
            return Err(Code::NotFound
                .because(format!("PGN records chess, and this is a tournament of {}", state.head.settings.spec.game)));
        }
        let ids: Vec<_> =
            state.boards().flat_map(|board| board.games.iter().map(|game| (game.id, board.correction()))).collect();
        let store = self.store.clone();
        Ok(stream::iter(ids).then(move |(id, correction)| {
            let (store, meter) = (store.clone(), meter.clone());
            async move {
                let _turn = meter.turn().await;
                let record =
                    store.ended_record(id).await?.filter(|record| record.summary.status() == Status::Completed);
                let Some(record) = record else { return Ok(String::new()) };
                meter.charge(record.moves.len() / MOVES_PER_REQUEST);
                let pgn = to_pgn(&record, &store.roster(record.summary.players().collect()).await?)?;
                let tag = correction.map(|outcome| format!("[OfficialResult {}]\n", to_json(&OutcomeView(outcome))));
                Ok(pgn.replacen("]\n\n", &format!("]\n{}\n", tag.unwrap_or_default()), 1))
            }
        }))
    }

    pub async fn trf(&self, id: Uuid) -> Result<String> {
        let snapshot = self.cache.current(id).await?;
        let state = &snapshot.state;
        if !matches!(state.format(), Format::Swiss { .. } | Format::RoundRobin { .. }) {
            return Err(Code::NotFound.because("TRF records a Swiss or a round robin, and this is neither"));
        }
        let mut lines = self.lines(&snapshot, snapshot.standings.iter().collect()).await?;
        lines.sort_by_key(|line| line.seed);
        let players = lines.into_iter().map(|line| trf::Player {
            name: line.player.name.into(),
            rating: line.rating.try_into().ok(),
            place: Some(line.rank),
        });
        let report = trf::Report {
            name: state.head.settings.name.clone(),
            start_date: state.head.started_at.map(|at| at.to_date().strftime("%Y/%m/%d").to_string()),
            total_rounds: state.format().rounds(snapshot.standings.len()),
            initial_colour: Some(Colour::White),
            players: players.collect(),
            table: state.crosstable(&state.seeding()),
        };
        Ok(report.to_string())
    }

    pub async fn standings_csv(&self, id: Uuid) -> Result<Vec<u8>> {
        let snapshot = self.cache.current(id).await?;
        let swiss: [(&str, Figure); 4] = [
            ("buchholz_cut1", |it| it.buchholz_cut1),
            ("buchholz", |it| it.buchholz),
            ("sonneborn_berger", |it| it.sonneborn_berger),
            ("wins", |it| it.wins.map(f64::from)),
        ];
        let figures: &[(&str, Figure)] = match snapshot.state.format() {
            Format::Swiss { .. } => &swiss,
            Format::RoundRobin { .. } => &swiss[2..],
            Format::Knockout { .. } => &[("round_reached", |it| it.round_reached.map(|round| round as f64))],
            Format::Arena { .. } => &[("performance", |it| it.performance.map(|rating| rating as f64))],
        };
        let header = ["rank", "name", "seed", "rating", "points", "games"]
            .into_iter()
            .chain(figures.iter().map(|&(name, _)| name));
        let header = header.map(str::to_owned).collect();
        let rows = self.lines(&snapshot, snapshot.standings.iter().collect()).await?.into_iter().map(|line| {
            let numbers = [line.seed as f64, line.rating.into(), line.points, line.games as f64].map(Some).into_iter();
            let numbers = numbers.chain(figures.iter().map(|(_, figure)| figure(&line.tiebreaks)));
            let cells = numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default());
            [line.rank.to_string(), text_cell(&line.player.name)].into_iter().chain(cells).collect()
        });
        Ok(to_csv([header].into_iter().chain(rows)))
    }
}
