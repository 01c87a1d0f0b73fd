//! A little of everything that is stored, for tests that copy a database.

use serde_json::{Value, json};

use super::reply::Reply;
use super::{Client, FOOLS_MATE, Table, X_WINS, assert_has, each, text};

pub struct Club {
    /// A rated game of chess, one move from mate. Its moves are only in the journal.
    pub open: Table,
    seen: Vec<Value>,
}

impl Club {
    pub async fn found(server: &Client) -> Self {
        let rated = json!({"game": "chess", "rated": true});
        let (alice, bob) = (server.player("Zoë").await, server.player("bob").await);
        Table::seat(&alice, &bob, rated.clone()).await.play(&FOOLS_MATE).await;
        alice.create_match(json!({"game": "connect_four"})).await;
        let reviewed = Table::seat(&alice, &bob, json!({"game": "tic_tac_toe"})).await;
        reviewed.play(&X_WINS).await;
        assert_eq!(reviewed.review().await["status"], "done");
        let sign_up =
            server.request(reqwest::Method::POST, "/api/v1/players").header("idempotency-key", "k".repeat(32));
        let visitor = server.with_token(text(&Reply::to(sign_up).await.created()["token"]));
        visitor.post("/me/tokens", json!({"label": "A program"})).await.created();
        visitor.delete("/sessions/current").await.expect_status(204);
        let user = json!({"external_id": "user-1", "expires_in_ms": 3_600_000});
        let guest = server.with_token(text(&server.admin().post("/admin/sessions", user).await.created()["token"]));
        for _ in 0..2 {
            guest.post_once("/me/tokens", "again", json!({})).await.created();
        }
        let cup =
            server.tournament(3, json!({"format": "swiss", "rounds": 2, "venue": "board", "pace": "manual"})).await;
        cup.order("/start").await.ok();
        cup.enter(1, 1, "1/2").await.ok();
        let admin = server.admin();
        admin.patch("/admin/settings", json!({"name": "Knights"})).await.ok();
        admin
            .patch("/admin/players/bob", json!({"role": "organiser", "group": "7B", "real_name": "Bob Hall"}))
            .await
            .ok();
        guest.put("/me/blocks/bob", json!({})).await.expect_status(204);
        let invitation = alice.create_match(json!({"game": "chess", "invite": "p0"})).await;
        cup.players[0].abort(&invitation).await.ok();
        let open = Table::seat(&alice, &bob, rated).await;
        open.alice.say(&open.id, "it's \"on\" \\ ♞").await.created();
        guest.post("/reports", json!({"player": "Zoë", "match_id": open.id, "text": "Loud"})).await.created();
        open.play(&FOOLS_MATE[..3]).await;
        let seen = Self::look(&open).await;
        Self { open, seen }
    }

    /// Sends the club's players to a server on the copy, where all must be as it was, and finishes their game.
    pub async fn plays_on_at(&self, server: &Client) {
        let open = &self.open;
        open.alice.follow(server.address());
        assert_eq!(Self::look(open).await, self.seen);

        assert_eq!(open.bob.say(&open.id, "again?").await.created()["n"], 2);
        assert_has(&open.play(&FOOLS_MATE[3..]).await["result"], json!({"winner": 1, "reason": "checkmate"}));
        assert_has(&open.bob.record("chess").await, json!({"games": 2, "wins": 2}));
        server.post("/players", json!({"name": "ZOË"})).await.refused("name_taken");
    }

    async fn look(open: &Table) -> Vec<Value> {
        let own = open.alice.get(&format!("/matches?player={}", open.alice.id)).await.ok();
        let mut seen = vec![open.alice.get("/me").await.ok(), open.bob.get(&open.path("/chat")).await.ok()];
        for path in
            ["/players/bob/ratings/chess", "/ladders/chess?group=7b", "/admin/players?group=7b", "/admin/reports"]
        {
            seen.push(open.bob.get(path).await.ok());
        }
        seen.push(open.bob.get("/server").await.ok()["name"].take());
        for id in each(&open.bob.get("/tournaments").await.ok()["items"], "id") {
            for rest in ["", "/standings", "/rounds/1"] {
                seen.push(open.bob.get(&format!("/tournaments/{id}{rest}")).await.ok());
            }
        }
        for id in each(&own["items"], "id") {
            seen.push(open.bob.get(&format!("/matches/{id}")).await.ok());
            seen.push(open.bob.get(&format!("/matches/{id}/review")).await.body.into());
        }
        seen
    }
}
