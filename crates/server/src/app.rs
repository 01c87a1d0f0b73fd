//! The one handle to everything, built at start and passed down.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use tokio::sync::{SetOnce, mpsc};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::Config;
use crate::cluster::{self, Cluster};
use crate::config::Matchmaking;
use crate::lichess::Listeners;
use crate::limits::Guard;
use crate::matchmaking::{ClosestRating, Desk, FirstCome, Matchmaker, Strategy};
use crate::metrics::Metrics;
use crate::peers::Peers;
use crate::players::{Players, Reach};
use crate::ratings::RatingSystem;
use crate::room::{Hall, Services};
use crate::sockets::Switchboard;
use crate::store::{self, Signal, Store, Usurpation};
use crate::thinking::Thinkers;
use crate::time::Timeline;

pub struct App {
    pub config: Config,
    pub catalogue: Catalogue,
    pub timeline: Arc<Timeline>,
    pub ratings: Arc<dyn RatingSystem>,
    pub metrics: Arc<Metrics>,
    pub store: Store,
    pub guard: Arc<Guard>,
    pub players: Players,
    pub switchboard: Arc<Switchboard>,
    pub hall: Arc<Hall>,
    pub matchmaker: Arc<Desk>,
    pub lichess: Listeners,
    pub peers: Peers,
    pub cluster: Option<Cluster>,
    /// HTTP connections, and the sockets that they become.
    pub connections: TaskTracker,
    pub stopping: CancellationToken,
    /// Set if the database stops being the one that this server left.
    pub superseded: Arc<SetOnce<Usurpation>>,
}

impl App {
    pub async fn open(config: Config, catalogue: Catalogue) -> Result<Arc<Self>, Box<dyn Error + Send + Sync>> {
        config.admission.check_flags()?;
        let applicant = config.cluster.connect(config.database.expose()).await?;
        let timeline = Arc::new(Timeline::new());
        let ratings = config.ratings.system();
        let metrics = Arc::new(Metrics::new());
        let settings = store::Settings {
            metrics: metrics.clone(),
            ratings: ratings.clone(),
            may_change_ratings: config.ratings.change_rating_system,
            fold_after: Duration::from_secs(config.fold_seconds.into()),
            timeline: timeline.clone(),
            lease: applicant.as_ref().map(|applicant| applicant.lease.clone()),
        };
        let (store, signals) = Store::open(config.database.expose(), settings).await?;
        config.warn_of_weaknesses();
        let cluster = applicant.map(|applicant| Cluster::new(applicant, store.clone()));
        let peers = cluster.as_ref().map(Cluster::peers).unwrap_or_default();
        let switchboard = Arc::new(Switchboard::new(metrics.clone(), peers.clone()));
        let stopping = CancellationToken::new();
        let superseded = Arc::new(SetOnce::new());
        let limits = &config.limits;
        let guard = Arc::new(Guard::new(limits));
        let mut hall = Hall::new(Services {
            metrics: metrics.clone(),
            guard: guard.clone(),
            store: store.clone(),
            catalogue: catalogue.clone(),
            switchboard: switchboard.clone(),
            peers: peers.clone(),
            timeline: timeline.clone(),
            limits: limits.clone(),
            thinkers: Thinkers::new(config.bot_threads()),
            chat_mode: config.chat,
            first_move_ms: i64::from(config.first_move_seconds) * 1_000,
            away_ms: i64::from(config.away_seconds) * 1_000,
            chat_rate: limits.rate("chat messages", limits.chat_rate, Duration::from_secs(10)),
            stopping: stopping.clone(),
        });
        if let Some(cluster) = &cluster {
            hall = cluster.front(hall);
        }
        tokio::spawn(stopping.clone().run_until_cancelled_owned(hall.clone().keep_sweeping()));
        tokio::spawn(relay(signals, hall.clone(), superseded.clone()));
        let matchmaker = Matchmaker::start(
            strategy(&config),
            limits.max_tickets,
            metrics.clone(),
            hall.clone(),
            switchboard.clone(),
            peers.clone(),
            stopping.clone(),
        );
        let matchmaker = Arc::new(Desk { here: matchmaker });
        let reach = Reach {
            store: store.clone(),
            switchboard: switchboard.clone(),
            matchmaker: matchmaker.clone(),
            peers: peers.clone(),
            hall: hall.clone(),
            stopping: stopping.clone(),
        };
        let app = Arc::new(Self {
            players: Players::new(reach, timeline.clone(), limits),
            matchmaker,
            lichess: Listeners::new(peers.clone()),
            peers,
            cluster,
            guard,
            connections: TaskTracker::new(),
            config,
            catalogue,
            timeline,
            ratings,
            metrics,
            store,
            switchboard,
            hall,
            stopping,
            superseded,
        });
        if let Some(cluster) = &app.cluster {
            cluster.start(&app).await;
        }
        Ok(app)
    }
}

fn strategy(config: &Config) -> Box<dyn Strategy> {
    match config.matchmaking {
        Matchmaking::Score => Box::new(ClosestRating { gap: config.queue_gap, widen_per_second: config.queue_widen }),
        Matchmaking::FirstCome => Box::new(FirstCome),
    }
}

/// Carries the store's news up to the rooms, which it knows nothing of.
async fn relay(mut signals: mpsc::Receiver<Signal>, hall: Arc<Hall>, superseded: Arc<SetOnce<Usurpation>>) {
    while let Some(signal) = signals.recv().await {
        match signal {
            Signal::Fold(ids) => hall.fold(&ids),
            Signal::Recovered => hall.resume().await,
            Signal::Dispossessed(done) => {
                cluster::vacate_all(&hall, false).await;
                let _ = done.send(());
            }
            Signal::Superseded(usurpation) => _ = superseded.set(usurpation),
        }
    }
}
