//! All that the server holds about one player, as one JSON object for them to keep.

use std::sync::Arc;

use serde_json::{Value, json};
use uuid::Uuid;

use super::tournaments::TournamentReader;
use crate::domain::{Account, Channel, PlayerId, Result, Role, SignedIn, Timestamp};
use crate::store::{ChatFilter, MatchFilter, ReportFilter, Store};
use crate::support::{Meter, PartWriter, Parts, TimeSource, in_parts};
use crate::wire::{ChatFrame, MatchItem, PlayerRef, ReportItem, Time, to_json};

const PAGE: u32 = 100;
const PAGE_BYTES: usize = 64 * 1024;

pub struct OwnData {
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub tournaments: Arc<TournamentReader>,
}

/// A page of a list, and where the next starts if there may be one.
type Page<Cursor> = Result<(Vec<Value>, Option<Cursor>)>;

impl OwnData {
    /// `player` is the account as they are shown it.
    pub async fn export(self: Arc<Self>, me: &SignedIn, player: Value, meter: Meter) -> Result<Parts> {
        let account = me.account.clone();
        in_parts(meter, async move |writer| {
            writer.write(format!("{{\"player\":{player}")).await?;
            self.write_lists(&account, &writer).await?;
            writer.write("}\n").await
        })
        .await
    }

    async fn write_lists(&self, account: &Account, writer: &PartWriter) -> Result<()> {
        let me = account.profile.id;
        write_list(writer, "tokens", |_| self.tokens(me)).await?;
        write_list(writer, "rating_history", |cursor| self.rating_history(me, cursor)).await?;
        write_list(writer, "matches", |cursor| self.matches(me, cursor)).await?;
        write_list(writer, "messages", |before| self.messages(ChatFilter { player: Some(me), match_id: None, before }))
            .await?;
        write_list(writer, "tournaments", |cursor| self.tournaments(me, cursor)).await?;
        write_list(writer, "blocks", |cursor| self.blocks(me, cursor)).await?;
        write_list(writer, "reports", |cursor| self.reports(me, cursor)).await
    }

    async fn tokens(&self, me: PlayerId) -> Page<()> {
        let tokens = self.store.tokens_of(me, self.time.now().wall).await?;
        Ok((
            tokens
                .iter()
                .map(|it| json!({"id": it.id(), "label": it.label, "created_at": Time(it.created_at)}))
                .collect(),
            None,
        ))
    }

    /// The cursor is a pool's place among the player's, and a game's number in it.
    async fn rating_history(&self, me: PlayerId, cursor: Option<(usize, Option<u32>)>) -> Page<(usize, Option<u32>)> {
        let (index, before) = cursor.unwrap_or_default();
        let Some(pool) = self.store.ratings(me).await?.0.into_keys().nth(index) else { return Ok((Vec::new(), None)) };
        let games = self.store.rating_history(me, &pool, before, PAGE).await?;
        let items = games
            .iter()
            .map(|it| json!({"game": pool, "match_id": it.match_id, "rating": it.rating, "at": Time(it.at)}));
        Ok((items.collect(), Some(games.last().map_or((index + 1, None), |last| (index, Some(last.n))))))
    }

    async fn matches(&self, me: PlayerId, before: Option<Uuid>) -> Page<Uuid> {
        let filter = MatchFilter { player: Some(me), sees_all: true, before, ..MatchFilter::default() };
        let (records, _) = self.store.list_records(&filter, PAGE, PAGE_BYTES).await?;
        let roster = self.store.roster(records.iter().flat_map(|record| record.summary.people()).collect()).await?;
        let items = records.iter().map(|record| {
            let moves: Vec<_> = record.moves.iter().map(|played| played.notation()).collect();
            let mut item = json!(MatchItem::new(record.id, &record.summary, &roster, |_| false));
            item["moves"] = json!(moves);
            item
        });
        Ok((items.collect(), records.last().map(|last| last.id)))
    }

    async fn messages(&self, filter: ChatFilter) -> Page<(Timestamp, Uuid, Channel, u32)> {
        let found = self.store.search_chat(&filter, PAGE).await?;
        let items =
            found.iter().map(|(match_id, message)| json!(ChatFrame { match_id: *match_id, message: message.into() }));
        Ok((items.collect(), found.last().map(|(id, last)| (last.at, *id, last.channel, last.n))))
    }

    async fn tournaments(&self, me: PlayerId, before: Option<Uuid>) -> Page<Uuid> {
        let found = self.tournaments.views(&self.store.list_tournaments(None, Some(me), before, PAGE).await?).await?;
        Ok((found.iter().map(|view| json!(view)).collect(), found.last().map(|last| last.id)))
    }

    async fn blocks(&self, me: PlayerId, after: Option<Uuid>) -> Page<Uuid> {
        let found = self.store.blocked_by(me, after, PAGE).await?;
        Ok((found.iter().map(|profile| json!(PlayerRef::from(profile))).collect(), found.last().map(|last| last.id)))
    }

    /// Those that they made, unless about an organiser, who could read that by resetting their password.
    async fn reports(&self, me: PlayerId, before: Option<Uuid>) -> Page<Uuid> {
        let found =
            self.store.reports(&ReportFilter { reporter: Some(me), before, ..ReportFilter::default() }, PAGE).await?;
        let reported = self.store.accounts_by_id(&Vec::from_iter(found.iter().map(|report| report.player))).await?;
        let is_player = |id| reported.iter().any(|it| it.account.profile.id == id && it.account.role == Role::Player);
        let items = found.iter().filter(|report| is_player(report.player)).map(|report| {
            let mut item = json!(ReportItem::from(report));
            item["text"] = json!(report.text);
            item
        });
        Ok((items.collect(), found.last().map(|last| last.id)))
    }
}

async fn write_list<Cursor, F: Future<Output = Page<Cursor>>>(
    writer: &PartWriter,
    name: &str,
    read: impl Fn(Option<Cursor>) -> F,
) -> Result<()> {
    let (mut text, mut separator, mut cursor) = (format!(",\n\"{name}\":["), "\n", None);
    loop {
        let (items, next) = read(cursor).await?;
        for item in items {
            text += std::mem::replace(&mut separator, ",\n");
            text += &to_json(&item);
        }
        if next.is_none() {
            return writer.write(text + "]").await;
        }
        writer.write(std::mem::take(&mut text)).await?;
        cursor = next;
    }
}
