//! The players, matches and messages that the table's rows act on.

use std::cell::Cell;

use reqwest::Method;
use serde_json::{Value, json};

use super::table::{Mode, Role};
use crate::harness::{ADMIN_TOKEN, Client, PRIVATE_HOOKS, Receiver, Reply, TestServer, text};

const CODE: &str = "knights-and-pawns";
const PASSWORD: &str = "a password for the walk";
/// Begins the name of every player whom a stranger must not learn of.
const NAME_MARK: &str = "pupil";
const MESSAGE: &str = "a whisper";
/// Every fixture that is made only on request.
pub const EVERYTHING: &str =
    "{live} {invitation} {ticket} {spare_token} {webhook} {planned} {running} {ended} {reviewed} {report}";

struct Account {
    id: String,
    name: String,
    token: String,
}

/// A server, with the accounts that all its scenes share because passwords are slow to hash.
pub struct Stage {
    pub server: TestServer,
    member: Account,
    banned: Account,
    receiver: Receiver,
    scenes: Cell<u32>,
}

pub struct Scene<'a> {
    pub stage: &'a Stage,
    owner: Account,
    other: Account,
    organiser: Account,
    admin: Account,
    /// What each `{name}` in the table stands for.
    names: Vec<(&'static str, String)>,
}

async fn enrol(server: &Client, name: String, password: Option<&str>) -> Account {
    let made = server.admin().post("/admin/players", json!({"name": name, "password": password})).await.created();
    Account { id: text(&made["player"]["id"]).to_owned(), name, token: text(&made["token"]).to_owned() }
}

async fn make(client: &Client, path: &str, body: Value) -> String {
    text(&client.post(path, body).await.created()["id"]).to_owned()
}

impl Stage {
    pub async fn start(mode: Mode) -> Self {
        let server = match mode {
            Mode::Open => TestServer::with_flags(&[PRIVATE_HOOKS]).await,
            Mode::Private => {
                TestServer::with_flags(&[
                    PRIVATE_HOOKS,
                    "--private",
                    "--registration",
                    "code",
                    "--registration-code",
                    CODE,
                ])
                .await
            }
        };
        let member = enrol(&server, "member".into(), Some(PASSWORD)).await;
        let banned = enrol(&server, "outcast".into(), Some(PASSWORD)).await;
        let ban = server.admin().request(Method::PATCH, &format!("/api/v1/admin/players/{}", banned.id));
        Reply::to(ban.json(&json!({"banned": true}))).await.ok();
        Self { server, member, banned, receiver: Receiver::start().await, scenes: Cell::new(0) }
    }

    /// New players, with those matches and tickets that `wanted` names.
    pub async fn scene(&self, wanted: &str) -> Scene<'_> {
        let number = self.scenes.replace(self.scenes.get() + 1);
        let player = async |part: &str| enrol(&self.server, format!("{NAME_MARK} {part} {number}"), None).await;
        let (owner, other, rival) = tokio::join!(player("owner"), player("other"), player("rival"));
        let staff = async |part: &str, role: &str| {
            let account = player(part).await;
            self.server.admin().patch(&format!("/admin/players/{}", account.id), json!({"role": role})).await.ok();
            account
        };
        let (organiser, colleague, head) =
            tokio::join!(staff("tutor", "organiser"), staff("helper", "organiser"), staff("head", "admin"));
        let [as_owner, as_other, as_rival] = [&owner, &other, &rival].map(|each| self.server.with_token(&each.token));
        let mut names = vec![
            ("{owner}", owner.id.clone()),
            ("{other}", other.id.clone()),
            ("{colleague}", colleague.id),
            ("{owner_name}", owner.name.clone()),
            ("{member_name}", self.member.name.clone()),
            ("{banned_name}", self.banned.name.clone()),
            ("{free_name}", format!("newcomer {number}")),
            ("{password}", PASSWORD.to_owned()),
            ("{code}", CODE.to_owned()),
            ("{hook_url}", self.receiver.url.clone()),
        ];
        if wanted.contains("{live}") {
            // A third repetition with the rival's offer standing: every command is open to the owner.
            let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2);
            let settings = json!({"game": "chess", "options": {"draws": "claim"}, "moves": moves});
            let id = make(&as_owner, "/matches", settings).await;
            as_rival.post(&format!("/matches/{id}/join"), json!({})).await.ok();
            as_rival.post(&format!("/matches/{id}/offers/draw"), json!({})).await.ok();
            for author in [&as_owner, &as_other] {
                author.post(&format!("/matches/{id}/chat"), json!({"text": MESSAGE})).await.created();
            }
            names.push(("{live}", id));
        }
        if wanted.contains("{ended}") {
            let id = make(&as_owner, "/matches", json!({"game": "chess"})).await;
            for command in ["join", "resign"] {
                as_rival.post(&format!("/matches/{id}/{command}"), json!({})).await.ok();
            }
            names.push(("{ended}", id));
        }
        if wanted.contains("{reviewed}") {
            let mate_in_one = json!({"game": "chess", "options": {"position": "7k/8/6K1/8/8/8/8/R7 w - - 0 1"}});
            let id = make(&as_owner, "/matches", mate_in_one).await;
            as_rival.post(&format!("/matches/{id}/join"), json!({})).await.ok();
            as_owner.post(&format!("/matches/{id}/moves"), json!({"move": "Ra8"})).await.ok();
            as_owner.post(&format!("/matches/{id}/review"), json!({})).await.ok();
            as_owner.get(&format!("/matches/{id}/review?wait=25")).await.ok();
            names.push(("{reviewed}", id));
        }
        if wanted.contains("{report}") {
            names.push(("{report}", make(&as_rival, "/reports", json!({"player": owner.id, "text": MESSAGE})).await));
        }
        if wanted.contains("{invitation}") {
            let settings = json!({"game": "chess", "invite": owner.id});
            names.push(("{invitation}", make(&as_rival, "/matches", settings).await));
        }
        if wanted.contains("{ticket}") {
            // A clock of its own keeps it from meeting another scene's ticket.
            let settings = json!({"game": "chess", "clock": {"initial_ms": 60_000 + number}});
            names.push(("{ticket}", make(&as_owner, "/queue", settings).await));
        }
        if wanted.contains("{spare_token}") {
            names.push(("{spare_token}", make(&as_owner, "/me/tokens", json!({})).await));
        }
        if wanted.contains("{webhook}") {
            let hook = self.receiver.subscribe(&self.server, json!(["player.deleted"])).await;
            names.push(("{webhook}", text(&hook["id"]).to_owned()));
        }
        let admin = self.server.admin();
        let swiss = |rounds: u32, players: &[&str]| json!({"name": "Cup", "game": "chess", "format": "swiss", "rounds": rounds, "venue": "board", "pace": "manual", "players": players});
        if wanted.contains("{planned}") {
            names.push(("{planned}", make(&admin, "/tournaments", swiss(1, &[&owner.id, &rival.id])).await));
        }
        if wanted.contains("{running}") {
            // Its first round is over, so the next can be paired.
            let id = make(&admin, "/tournaments", swiss(2, &[&owner.id, &rival.id, &self.member.id])).await;
            admin.post(&format!("/tournaments/{id}/start"), json!({})).await.ok();
            admin.put(&format!("/tournaments/{id}/rounds/1/boards/1"), json!({"outcome": "1-0"})).await.ok();
            names.push(("{running}", id));
        }
        Scene { stage: self, owner, other, organiser, admin: head, names }
    }
}

impl Scene<'_> {
    pub fn token(&self, role: Role) -> Option<&str> {
        match role {
            Role::Stranger => None,
            Role::Other => Some(&self.other.token),
            Role::Banned => Some(&self.stage.banned.token),
            Role::Owner => Some(&self.owner.token),
            Role::Organiser => Some(&self.organiser.token),
            Role::AdminAccount => Some(&self.admin.token),
            Role::Admin => Some(ADMIN_TOKEN),
        }
    }

    pub fn client(&self, role: Role) -> Client {
        let server = &self.stage.server;
        self.token(role).map_or_else(|| Client::clone(server), |token| server.with_token(token))
    }

    /// Replaces each `{name}`. `{token}` is the role's own, or a guess.
    pub fn fill(&self, template: &str, role: Role) -> String {
        let filled = template.replace("{token}", self.token(role).unwrap_or("bh_guess"));
        self.names.iter().fold(filled, |filled, (name, value)| filled.replace(name, value))
    }

    /// The names, ids and messages that an answer holds.
    pub fn secrets_in(&self, answer: &str) -> Vec<String> {
        let ids = [
            "{owner}",
            "{other}",
            "{live}",
            "{invitation}",
            "{ticket}",
            "{planned}",
            "{running}",
            "{ended}",
            "{reviewed}",
            "{report}",
        ]
        .map(|id| self.fill(id, Role::Owner));
        let secrets = ids.into_iter().chain([NAME_MARK.to_owned(), MESSAGE.to_owned()]);
        secrets.filter(|secret| answer.contains(secret)).collect()
    }

    /// All that a request could change, in a scene that has [`EVERYTHING`].
    pub async fn state(&self) -> Vec<Value> {
        let database = self.stage.server.database();
        let mut state = vec![database.count("tokens").await.into(), database.count("reviews").await.into()];
        for (role, path) in [
            (Role::Admin, "/admin/players"),
            (Role::Admin, "/admin/chat"),
            (Role::Admin, "/admin/audit"),
            (Role::Admin, "/admin/reports"),
            (Role::Admin, "/admin/settings"),
            (Role::Other, "/me/blocks"),
            (Role::Admin, "/admin/events"),
            (Role::Admin, "/admin/webhooks"),
            (Role::Admin, "/matches"),
            (Role::Admin, "/tournaments"),
            (Role::Admin, "/matches/{live}"),
            (Role::Admin, "/matches/{invitation}"),
            (Role::Owner, "/queue/{ticket}"),
            (Role::Other, "/me"),
        ] {
            state.push(self.client(role).get(&self.fill(path, role)).await.ok());
        }
        state
    }
}
