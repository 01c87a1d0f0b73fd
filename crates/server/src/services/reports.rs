//! Reporting a player, and dealing with reports.

use std::sync::Arc;

use uuid::Uuid;

use super::accounts::Accounts;
use super::idempotency::once;
use crate::domain::{
    Code, Error, IdempotencyKey, Made, MatchId, PlayerId, Report, ReportStatus, Result, SignedIn, Staff, clean_text,
};
use crate::store::{ReportFilter, Store};
use crate::support::{RateLimiter, TimeSource};
use crate::wire::{ChatView, PlayerRef, ReportItem, ReportView};

const TEXT_CHARS: usize = 2_000;
const MOST_OPEN_BY_PLAYER: u32 = 20;
/// A page of reports ends once it holds this many messages.
const PAGE_MESSAGES: usize = 500;

pub struct Reports {
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub accounts: Arc<Accounts>,
    pub rate: RateLimiter<PlayerId>,
}

pub struct NewReport<'a> {
    /// An id or a name.
    pub player: &'a str,
    pub match_id: Option<MatchId>,
    pub text: &'a str,
    pub key: Option<IdempotencyKey>,
}

impl Reports {
    pub async fn create(&self, me: &SignedIn, new: NewReport<'_>) -> Result<Made<ReportItem>> {
        let replay = async |id| {
            Ok(ReportItem::from(&self.find(ReportFilter { id: Some(id), ..ReportFilter::default() }).await?))
        };
        once(&self.store, new.key, self.time.now().wall, self.make(me, &new), replay).await
    }

    /// Newest first, with whether more follow. An organiser is not shown those about themselves.
    pub async fn list(
        &self,
        staff: Staff,
        status: Option<ReportStatus>,
        before: Option<Uuid>,
        limit: u32,
    ) -> Result<(Vec<ReportView>, bool)> {
        let found = self.store.reports(&ReportFilter { status, before, ..visible_to(staff) }, limit + 1).await?;
        let (mut page, mut messages) = (Vec::new(), 0);
        for report in found.iter().take(limit as usize) {
            let view = self.view(report).await?;
            messages += view.chat.len();
            page.push(view);
            if messages >= PAGE_MESSAGES {
                break;
            }
        }
        let has_more = page.len() < found.len();
        Ok((page, has_more))
    }

    pub async fn set_status(&self, staff: Staff, id: Uuid, status: ReportStatus) -> Result<ReportView> {
        let mut report = self.find(ReportFilter { id: Some(id), ..visible_to(staff) }).await?;
        if report.status() != status {
            report.closed_at = (status == ReportStatus::Closed).then(|| self.time.now().wall);
            self.store.close_report(id, report.closed_at).await?;
        }
        self.view(&report).await
    }

    async fn make(&self, me: &SignedIn, new: &NewReport<'_>) -> Result<ReportItem> {
        let reporter = me.id();
        let (text, account) = (clean_text(new.text, TEXT_CHARS)?, self.accounts.find(new.player).await?);
        if account.profile.id == reporter {
            return Err(Code::InvalidRequest.because("player: you cannot report yourself"));
        }
        if let Some(id) = new.match_id {
            self.store.summary(id).await?.ok_or_else(Error::no_such_match)?;
        }
        let own =
            ReportFilter { reporter: Some(reporter), status: Some(ReportStatus::Open), ..ReportFilter::default() };
        if self.store.reports(&own, MOST_OPEN_BY_PLAYER).await?.len() >= MOST_OPEN_BY_PLAYER as usize {
            return Err(Code::NotAllowed
                .because(format!("{MOST_OPEN_BY_PLAYER} of your reports are waiting; speak to an organiser")));
        }
        self.rate.spend(reporter)?;
        let report = Report {
            id: Uuid::now_v7(),
            reporter,
            player: account.profile.id,
            player_name: account.profile.name.to_string(),
            reporter_name: me.account.profile.name.to_string(),
            match_id: new.match_id,
            text,
            created_at: self.time.now().wall,
            closed_at: None,
        };
        self.store.add_report(report.clone(), new.key).await.map(|()| ReportItem::from(&report))
    }

    async fn find(&self, filter: ReportFilter) -> Result<Report> {
        self.store
            .reports(&filter, 1)
            .await?
            .pop()
            .ok_or_else(|| Code::NotFound.because("there is no report with this id"))
    }

    async fn view(&self, report: &Report) -> Result<ReportView> {
        Ok(ReportView {
            item: report.into(),
            player: PlayerRef { id: report.player, name: report.player_name.as_str().into() },
            reporter: PlayerRef { id: report.reporter, name: report.reporter_name.as_str().into() },
            text: report.text.clone(),
            chat: self.store.evidence(report.id).await?.iter().map(ChatView::from).collect(),
        })
    }
}

fn visible_to(staff: Staff) -> ReportFilter {
    ReportFilter { not_about: staff.account().filter(|_| !staff.is_admin()), ..ReportFilter::default() }
}
