//! Tables of the points won in a period, and that period's games as files.

use std::sync::Arc;
use std::time::Instant;

use boardhall_core::{Catalogue, Chess, Game};

use crate::domain::{Code, MatchId, MatchRecord, Period, Result, Roster, Staff, Timestamp, find_game, group_key};
use crate::store::{LadderRow, ResultFilter, Store};
use crate::support::{Meter, PartWriter, Parts, in_parts};
use crate::wire::{csv_rows, text_cell, to_csv, to_pgn};

const MOST_EXPORTED_LINES: u32 = 10_000;
const MATCHES_AT_A_TIME: u32 = 100;
/// Exporting this many moves costs as much as a request.
const MOVES_PER_REQUEST: usize = 200;

pub struct Ladders {
    pub catalogue: Catalogue,
    pub store: Store,
}

pub struct ResultSearch {
    pub game: String,
    pub period: Period,
    pub group: Option<String>,
    pub rated: Option<bool>,
}

impl Ladders {
    /// It adds up every result in the period, so each millisecond of that costs a request.
    pub async fn table(
        &self,
        meter: &Meter,
        search: &ResultSearch,
        bots: bool,
        skip: u32,
        limit: u32,
    ) -> Result<Vec<LadderRow>> {
        let began = Instant::now();
        let rows = self.store.ladder(&self.filter(search)?, bots, skip, limit).await;
        meter.charge(began.elapsed().as_millis() as usize);
        rows
    }

    pub async fn table_csv(&self, meter: &Meter, search: &ResultSearch, bots: bool) -> Result<Vec<u8>> {
        let header = ["rank", "name", "points", "games", "wins", "draws", "losses"].map(str::to_owned).into();
        let lines = self.table(meter, search, bots, 0, MOST_EXPORTED_LINES).await?.into_iter().map(|line| {
            let counts =
                [line.games, line.wins, line.draws, line.games - line.wins - line.draws].map(|count| count.to_string());
            [line.rank.to_string(), text_cell(&line.profile.name), line.points().to_string()]
                .into_iter()
                .chain(counts)
                .collect()
        });
        Ok(to_csv([header].into_iter().chain(lines)))
    }

    /// A line for each match, oldest first.
    pub async fn matches_csv(self: Arc<Self>, _: Staff, meter: Meter, search: &ResultSearch) -> Result<Parts> {
        let filter = self.filter(search)?;
        in_parts(meter.clone(), async move |writer| {
            let header = ["ended", "first player", "second player", "other players", "winner", "rated", "tag", "id"];
            writer.write(to_csv([header.map(str::to_owned).into()])).await?;
            self.write_each(&filter, &writer, &meter, |record, roster| Ok(csv_rows([csv_line(record, roster)]))).await
        })
        .await
    }

    pub async fn matches_pgn(self: Arc<Self>, _: Staff, meter: Meter, search: &ResultSearch) -> Result<Parts> {
        let filter = self.filter(search)?;
        if filter.game != Chess::NAME {
            return Err(Code::NotFound.because(format!("PGN records chess, not {}", filter.game)));
        }
        in_parts(meter.clone(), async move |writer| {
            self.write_each(&filter, &writer, &meter, |record, roster| Ok(to_pgn(record, roster)?.into())).await
        })
        .await
    }

    async fn write_each(
        &self,
        filter: &ResultFilter,
        writer: &PartWriter,
        meter: &Meter,
        encode: fn(&MatchRecord, &Roster) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let mut after = (Timestamp(i64::MIN), MatchId::nil());
        loop {
            let found = self.store.matches_with_results(filter, after, MATCHES_AT_A_TIME).await?;
            let Some(&last) = found.last() else { return Ok(()) };
            for (_, id) in found {
                let Some(record) = self.store.ended_record(id).await? else { continue };
                meter.charge(record.moves.len() / MOVES_PER_REQUEST);
                writer.write(encode(&record, &self.store.roster(record.summary.players().collect()).await?)?).await?;
            }
            after = last;
        }
    }

    fn filter(&self, search: &ResultSearch) -> Result<ResultFilter> {
        Ok(ResultFilter {
            game: find_game(&self.catalogue, &search.game)?.name(),
            period: search.period,
            group_key: search.group.as_deref().map(group_key),
            rated: search.rated,
        })
    }
}

fn csv_line(MatchRecord { id, summary, .. }: &MatchRecord, roster: &Roster) -> Vec<String> {
    let name = |player| roster.get(player).map_or("", |profile| &profile.name);
    let mut names = summary.players().map(name);
    let winner = summary.halves().into_iter().find(|&(_, halves)| halves == 2).map(|(player, _)| name(player));
    vec![
        summary.ending.as_ref().map(|ending| ending.at.to_date().strftime("%F %T UTC").to_string()).unwrap_or_default(),
        text_cell(names.next().unwrap_or_default()),
        text_cell(names.next().unwrap_or_default()),
        text_cell(&names.collect::<Vec<_>>().join(" / ")),
        text_cell(winner.unwrap_or_default()),
        summary.rated.to_string(),
        text_cell(summary.tag.as_deref().unwrap_or_default()),
        id.to_string(),
    ]
}
