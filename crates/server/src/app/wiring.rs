//! Builds every part of a server, from the bottom layer up. Nothing else knows them all.

use std::net::SocketAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use futures_util::FutureExt;
use tokio::sync::{Mutex, Notify, SetOnce, mpsc, watch};

use super::config::{Config, warn_if_open_by_mistake};
use super::https::CertificateSource;
use crate::cluster::{Cluster, MessageHandler, Supervised, vacate_all};
use crate::domain::Result;
use crate::http::{Addresses, ApiServices, ApiState, Shutdown};
use crate::rooms::{BotPool, ConnectionRegistry, QueuedRouter, RoomContext, RoomRegistry, RoomRouter, Rooms};
use crate::services::{
    AccountInvalidator, Accounts, AuditLog, Auth, Backups, Blocks, Capacity, Challenges, Chat, ClassLists, Clients,
    ClockWatchdog, Club, CurrentCertificate, Director, EnginePool, Evaluations, EventFeed, FairPlay, Games, Ladders,
    LichessListeners, Limiter, Lobby, MatchCreation, MatchLists, MatchPlay, Matchmaker, Matchmaking, Meetings,
    Monitoring, Oidc, OwnData, PresenceLookup, Queue, Ratings, Reports, Retention, Reviews, Sweeper, TournamentCache,
    TournamentReader, TournamentWatchers, Tournaments, Webhooks, adopt_rating_system,
};
use crate::store::{Database, FencingError, StartedStore, Store, StoreEvent, StoreSettings};
use crate::support::{BlockingPool, LiveSettings, Metrics, TimeSource};

/// What must be kept in order to serve, and to stop.
pub(super) struct App {
    pub api: ApiState,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub connections: Arc<ConnectionRegistry>,
    pub registry: Arc<RoomRegistry>,
    pub cluster: Option<Cluster>,
    /// Absent without HTTPS.
    pub certificate: Option<Arc<CurrentCertificate>>,
    /// Set if the database stops being the one that this server left.
    pub fenced: Arc<SetOnce<FencingError>>,
}

type WiringError = Box<dyn std::error::Error + Send + Sync>;

impl App {
    pub async fn open(config: &Config, catalogue: Catalogue, listening_on: SocketAddr) -> Result<Self, WiringError> {
        let flags = config.members.given(config.chat)?;
        let oidc_settings = config.oidc_settings()?;
        let engines = Arc::new(EnginePool::new(config.reviews.uci_engine())?);
        let (certificates, name) = (CertificateSource::new(config)?, config.cluster.name(listening_on.port()));
        let (time, metrics) = (Arc::new(TimeSource::new()), Arc::new(Metrics::new(&name)));
        let shutdown = Arc::new(Shutdown::default());
        let stopping = &shutdown.stopping;

        let (StartedStore { store, receipts, events }, cluster) = open_store(config, name, &time, &metrics).await?;
        config.warn_of_weaknesses();
        // Each layer sees the other nodes through a trait of its own.
        macro_rules! peers {
            () => {
                cluster.as_ref().map(|cluster| cluster.peers.clone() as _)
            };
        }

        let certificate = certificates.current.clone();
        let challenges = Arc::new(Challenges::new(peers!().filter(|_| certificates.acme.is_some())));
        let renewals = certificates.start(store.clone(), challenges.clone(), peers!()).await?;
        let limiter = Arc::new(Limiter::new(&config.limiter_settings()));
        let connections = Arc::new(ConnectionRegistry::new(peers!()));
        let club = Arc::new(Club {
            live: LiveSettings::default(),
            flags,
            store: store.clone(),
            connections: connections.clone(),
            remote: peers!(),
            reloading: Mutex::default(),
        });
        club.reload().await?;
        warn_if_open_by_mistake(&club.live.get(), &club.flags);
        let meetings = Meetings { store: store.clone(), time: time.clone() };
        let (blocking, bot_games) = (BlockingPool::new(usize::MAX), Arc::new(config.bot_games()));
        let context = RoomContext {
            settings: config.room_settings(),
            club: club.live.clone(),
            catalogue: catalogue.clone(),
            store: store.clone(),
            time: time.clone(),
            metrics: metrics.clone(),
            connections: connections.clone(),
            remote_seats: peers!(),
            bots: BotPool::new(config.bot_threads()),
            bot_games: bot_games.clone(),
            blocking: blocking.clone(),
            chat_rate: config.chat_rate(),
            command_rate: limiter.commands.clone(),
        };
        let shards =
            NonZero::new(tokio::runtime::Handle::current().metrics().num_workers()).unwrap_or(NonZero::<usize>::MIN);
        let registry = RoomRegistry::start(context, shards, receipts);
        let rooms_through = |router: Arc<dyn RoomRouter>| Rooms::new(router, time.clone(), stopping.clone());
        let rooms = match &cluster {
            Some(cluster) => rooms_through(Arc::new(cluster.proxies.clone())),
            None => rooms_through(registry.clone()),
        };

        let sweeper = Arc::new(Sweeper::new(store.clone(), rooms.clone(), registry.clone(), time.clone()));
        let presence = Arc::new(PresenceLookup::new(connections.clone(), registry.clone(), peers!()));
        let capacity = Arc::new(Capacity::new(config.capacity_settings(), store.clone(), registry.clone(), bot_games));
        let listeners = Arc::new(LichessListeners::new(peers!()));
        let matchmaker = Matchmaker::start(
            config.matchmaker_settings(),
            rooms.clone(),
            presence.clone(),
            peers!(),
            metrics.clone(),
            stopping.clone(),
        );
        let queue: Arc<dyn Queue> = match &cluster {
            Some(cluster) => Arc::new(cluster.queue(stopping.clone())),
            None => Arc::new(matchmaker.clone()),
        };
        let invalidator = Arc::new(AccountInvalidator::new(
            store.clone(),
            connections.clone(),
            registry.clone(),
            matchmaker.clone(),
            sweeper.clone(),
            peers!(),
            stopping.clone(),
        ));
        let accounts = Arc::new(Accounts::new(
            config.account_settings(club.live.clone()),
            store.clone(),
            time.clone(),
            queue.clone(),
            invalidator.clone(),
        ));

        let lists = Arc::new(MatchLists {
            catalogue: catalogue.clone(),
            store: store.clone(),
            rooms: rooms.clone(),
            accounts: accounts.clone(),
            presence: presence.clone(),
        });
        let lobby = Arc::new(Lobby::new(lists.clone(), queue.clone()));
        let cache = Arc::new(TournamentCache::new(store.clone()));
        let director = Arc::new(Director {
            catalogue: catalogue.clone(),
            store: store.clone(),
            time: time.clone(),
            rooms: rooms.clone(),
            presence: presence.clone(),
            cache: cache.clone(),
            leadership: peers!(),
            blocking: BlockingPool::new(2),
            wake: sweeper.departures.clone(),
        });
        let tournament_reader = Arc::new(TournamentReader {
            store: store.clone(),
            time: time.clone(),
            cache,
            accounts: accounts.clone(),
            stopping: stopping.clone(),
        });
        let feed = Arc::new(EventFeed {
            tournaments: tournament_reader.clone(),
            store: store.clone(),
            lists: lists.clone(),
            stopping: stopping.clone(),
        });
        let webhooks =
            Arc::new(Webhooks::new(store.clone(), time.clone(), feed.clone(), config.events.webhook_private_addresses));
        let oidc = Arc::new(Oidc::new(oidc_settings, accounts.clone(), store.clone(), time.clone()));
        let games = Arc::new(Games::new(catalogue.clone(), blocking.clone(), limiter.clone()));
        let fair_play = FairPlay { store: store.clone(), rooms: rooms.clone() };
        let reviews = Arc::new(Reviews {
            fair_play: fair_play.clone(),
            settings: config.review_settings(),
            catalogue: catalogue.clone(),
            store: store.clone(),
            time: time.clone(),
            pool: engines.clone(),
            queued: Notify::new(),
            ended: watch::Sender::new(()),
            stopping: stopping.clone(),
        });
        let api = ApiState(Arc::new(ApiServices {
            auth: Arc::new(Auth::new(config.auth_settings(), accounts.clone())),
            chat: Arc::new(Chat {
                club: club.live.clone(),
                store: store.clone(),
                time: time.clone(),
                rooms: rooms.clone(),
                accounts: accounts.clone(),
            }),
            clients: Arc::new(Clients::new(
                connections.clone(),
                accounts.clone(),
                queue.clone(),
                time.clone(),
                meetings.clone(),
            )),
            creation: Arc::new(MatchCreation {
                catalogue: catalogue.clone(),
                blocking: blocking.clone(),
                store: store.clone(),
                time: time.clone(),
                rooms: rooms.clone(),
                accounts: accounts.clone(),
                capacity: capacity.clone(),
                limiter: limiter.clone(),
                listeners: listeners.clone(),
                meetings: meetings.clone(),
                fair_play: fair_play.clone(),
                invitation_rate: config.invitation_rate(),
            }),
            tournaments: Arc::new(Tournaments {
                director: director.clone(),
                reader: tournament_reader.clone(),
                accounts: accounts.clone(),
                entry_rate: config.entry_rate(),
            }),
            tournament_watchers: Arc::new(TournamentWatchers::new(tournament_reader.clone())),
            own_data: Arc::new(OwnData {
                store: store.clone(),
                time: time.clone(),
                tournaments: tournament_reader.clone(),
            }),
            tournament_reader,
            audit: Arc::new(AuditLog { store: store.clone(), time: time.clone(), stopping: stopping.clone() }),
            backups: Arc::new(Backups::new(config.database.expose())),
            blocks: Arc::new(Blocks {
                store: store.clone(),
                rooms: rooms.clone(),
                accounts: accounts.clone(),
                invalidator: invalidator.clone(),
            }),
            class_lists: Arc::new(ClassLists {
                accounts: accounts.clone(),
                catalogue: catalogue.clone(),
                system: config.ratings.system(),
                password_rate: config.password_rate(),
            }),
            club: club.clone(),
            ladders: Arc::new(Ladders { catalogue: catalogue.clone(), store: store.clone() }),
            reports: Arc::new(Reports {
                store: store.clone(),
                time: time.clone(),
                accounts: accounts.clone(),
                rate: config.report_rate(),
            }),
            addresses: Arc::new(Addresses::new(config.public_url(), listening_on, certificate.is_some())),
            challenges: challenges.clone(),
            events: feed,
            oidc: oidc.clone(),
            webhooks: webhooks.clone(),
            evaluations: Arc::new(Evaluations::new(reviews.settings, games.clone(), fair_play, engines.clone())),
            games,
            reviews: reviews.clone(),
            listeners: listeners.clone(),
            lists,
            lobby: lobby.clone(),
            matchmaking: Arc::new(Matchmaking::new(catalogue.clone(), capacity.clone(), queue, meetings.clone())),
            monitoring: Arc::new(Monitoring {
                time: time.clone(),
                certificate: certificate.clone(),
                metrics: metrics.clone(),
                store: store.clone(),
                limiter: limiter.clone(),
                connections: connections.clone(),
                registry: registry.clone(),
                matchmaker: matchmaker.clone(),
                cluster: peers!(),
                stopping: stopping.clone(),
            }),
            play: Arc::new(MatchPlay::new(catalogue.clone(), rooms.clone(), capacity.clone(), meetings, store.clone())),
            ratings: Arc::new(Ratings::new(
                store.clone(),
                accounts.clone(),
                catalogue.clone(),
                config.ratings.system(),
                time.clone(),
            )),
            info: Arc::new(config.server_info(limiter.connections.most())),
            origins: Arc::new(config.network.origins()),
            proxies: Arc::new(config.network.proxies()),
            shutdown: shutdown.clone(),
            accounts,
            limiter,
            metrics: metrics.clone(),
            presence,
        }));

        let fenced = Arc::new(SetOnce::new());
        let watchdog = ClockWatchdog { time: time.clone(), store: store.clone(), sweeper: sweeper.clone() };
        let retention = Retention { store: store.clone(), time: time.clone(), event_days: config.events.event_days };
        for task in [
            sweeper.clone().run().boxed(),
            lobby.run().boxed(),
            watchdog.run().boxed(),
            retention.run().boxed(),
            webhooks.dispatch().boxed(),
            director.run().boxed(),
            reviews.work().boxed(),
            engines.release_idle().boxed(),
            club.clone().run().boxed(),
            oidc.warm_up().boxed(),
            renewals,
        ] {
            tokio::spawn(stopping.clone().run_until_cancelled_owned(task));
        }
        tokio::spawn(relay_store_events(events, registry.clone(), sweeper.clone(), fenced.clone()));
        if let Some(cluster) = &cluster {
            let handler = MessageHandler {
                catalogue,
                rooms: rooms_through(Arc::new(QueuedRouter(registry.clone()))),
                registry: registry.clone(),
                connections: connections.clone(),
                capacity,
                matchmaker: matchmaker.clone(),
                listeners,
                club,
                challenges,
                invalidator: invalidator.clone(),
            };
            let (registry, connections, stopping) = (registry.clone(), connections.clone(), stopping.clone());
            let supervised =
                Supervised { rooms, registry, connections, matchmaker, sweeper, invalidator, metrics, stopping };
            cluster.start(handler, supervised).await;
        }
        Ok(Self { api, store, time, connections, registry, cluster, certificate, fenced })
    }
}

/// NATS comes first, so that a node which it turns down never appears in the database.
async fn open_store(
    config: &Config,
    name: Arc<str>,
    time: &Arc<TimeSource>,
    metrics: &Arc<Metrics>,
) -> Result<(StartedStore, Option<Cluster>), WiringError> {
    let url = config.database.expose();
    let nats = match config.cluster.settings(url)? {
        Some(settings) => Some(settings.connect(name).await?),
        None => None,
    };
    let mut database = Database::open(url, nats.as_ref().map(|nats| nats.lease.clone())).await?;
    let rating_system = config.ratings.system();
    if let Err(error) = adopt_rating_system(&mut database, &*rating_system, config.ratings.change_rating_system).await {
        database.close().await;
        return Err(error.into());
    }
    let (connector, fold_after) = (database.connector(), Duration::from_secs(config.fold_seconds.into()));
    let settings = StoreSettings { metrics: metrics.clone(), time: time.clone(), rating_system, fold_after };
    let started = database.start(settings).await?;
    let cluster = nats.map(|nats| Cluster::new(nats, started.store.clone(), connector, time.clone()));
    Ok((started, cluster))
}

/// Carries the store's events up to the layers that must act on them.
async fn relay_store_events(
    mut events: mpsc::Receiver<StoreEvent>,
    registry: Arc<RoomRegistry>,
    sweeper: Arc<Sweeper>,
    fenced: Arc<SetOnce<FencingError>>,
) {
    while let Some(event) = events.recv().await {
        match event {
            StoreEvent::Fold(ids) => registry.fold(ids).await,
            StoreEvent::Recovered => sweeper.follow_play_time().await,
            StoreEvent::LeaseLost(done) => {
                vacate_all(&registry, None).await;
                let _ = done.send(());
            }
            StoreEvent::Fenced(error) => _ = fenced.set(error),
        }
    }
}
