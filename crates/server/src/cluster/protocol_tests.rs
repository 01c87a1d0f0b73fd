//! Messages as released nodes write them, in `version_1.jsonl`, must keep their meaning and their form.

use std::time::Duration;

use boardhall_core::Catalogue;
use serde_json::{Value, json};
use uuid::Uuid;

use super::payload::Payload;
use super::protocol::{
    Announcement, Call, Header, MatchCall, NodeCall, NodeMessage, PROTOCOL_VERSION, QueueCall, RoomCall, parse_message,
};
use crate::domain::{
    Action, Channel, ClaimKind, Command, Departure, Entrant, Error, MatchState, OfferKind, PlayTime, PlayerRatings,
    Profile, Status, Viewer,
};
use crate::services::{LichessNotice, NameChange};
use crate::wire::{MatchView, SharedFrame, to_json};

const VERSION_1: &str = include_str!("version_1.jsonl");
/// What this release adds to a match that an older node has sent.
const ADDED_FIELDS: [&str; 5] = [
    r#","organised":false,"wait_for_players":false"#,
    r#","creator":false"#,
    r#","metadata":null,"tournament_id":null,"void":false"#,
    r#","held_ms":null"#,
    r#","cause":null"#,
];
const ID: Uuid = Uuid::from_u128(0x0190_0000_0000_7000_8000_0000_0000_0000);

fn alice() -> Profile {
    Profile { id: ID, name: "alice".into(), bot: false }
}

fn entrant() -> Entrant {
    Entrant { profile: alice(), ratings: PlayerRatings::default(), wanted_seat: None }
}

fn text(json: &str) -> SharedFrame {
    serde_json::from_value(json.into()).unwrap()
}

/// What each line of the file means, in its order, but for the new match, which has a test of its own.
fn meanings() -> Vec<NodeMessage> {
    let room = |call_id, call| NodeMessage::Call(call_id, Call::Room(ID, call));
    let request =
        |call_id, request, wants_value| room(call_id, RoomCall::Request { request, wants_value, waited_ms: 0 });
    let command = |command| request(3, MatchCall::Command(command), false);
    let act = |action| command(Command::Act(ID, action));
    let queue = |call| NodeMessage::Call(7, Call::Queue(call));
    let node = |call| NodeMessage::Call(8, Call::Node(call));
    let spec =
        json!({"game": "chess", "options": {}, "rated": true, "clock": {"initial_ms": 60_000, "increment_ms": 0}});
    vec![
        request(1, MatchCall::View(Viewer::Player(ID)), true),
        request(2, MatchCall::Pgn(Viewer::Anonymous), true),
        act(Action::Move { text: "e4".into(), ply: Some(0) }),
        act(Action::Resign),
        act(Action::Abort),
        act(Action::Agree(OfferKind::Draw)),
        act(Action::Decline(OfferKind::Rematch)),
        act(Action::Claim(ClaimKind::Win)),
        command(Command::Stop),
        command(Command::Withdraw(ID, Departure::Banned)),
        command(Command::Join(entrant())),
        request(3, MatchCall::Chat { author: alice(), text: "hello".into(), key: None }, false),
        request(3, MatchCall::RemoveChat { channel: Channel::Players, n: 1 }, false),
        room(4, RoomCall::Watch { viewer: Viewer::Admin, lag_ms: Some(12), is_passive: false }),
        room(5, RoomCall::Poll { viewer: Viewer::Anonymous, after: 3 }),
        room(6, RoomCall::Load),
        queue(QueueCall::Join {
            avoided: Vec::new(),
            entrant: entrant(),
            spec: serde_json::from_value(spec).unwrap(),
            settings: "chess".into(),
        }),
        queue(QueueCall::Poll { id: ID, player: ID, wait: Duration::from_secs(5) }),
        queue(QueueCall::Cancel { id: ID, player: ID }),
        queue(QueueCall::IsWaiting(ID)),
        queue(QueueCall::KeepAlive(ID)),
        node(NodeCall::Connected(vec![ID])),
        node(NodeCall::Online(vec![ID])),
        node(NodeCall::Listening),
        node(NodeCall::Notify(ID, LichessNotice::Challenged(ID))),
        node(NodeCall::Notify(ID, LichessNotice::Declining(ID, "later".into()))),
        node(NodeCall::StopListening(ID)),
        node(NodeCall::Invalidate(ID, NameChange::MayChange)),
        NodeMessage::Reply(1, Ok(Payload::Text("{}".into()))),
        NodeMessage::Reply(2, Err(Error { detail: "moved".into(), ..Error::misdirected() })),
        NodeMessage::Cancel(4),
        NodeMessage::Frame(vec![4, 9], text("{}")),
        NodeMessage::Dismissed(4),
        NodeMessage::Lag(4, 30),
        NodeMessage::Announcement(1, Announcement::ToPlayer(ID, text("{}"))),
        NodeMessage::Announcement(2, Announcement::Invalidate(ID, NameChange::Stays)),
        NodeMessage::MembersChanged,
    ]
}

#[test]
fn each_message_of_version_1_means_what_it_meant() {
    let lines: Vec<_> = VERSION_1.lines().filter(|line| !line.contains(r#"{"Create":"#)).collect();

    assert_eq!(lines.len(), meanings().len());
    for (line, meaning) in lines.into_iter().zip(meanings()) {
        assert_eq!(format!("{:?}", parse_message(line.as_bytes()).unwrap()), format!("{meaning:?}"), "{line}");
    }
}

#[test]
fn a_new_match_of_version_1_is_the_match_that_was_asked_for() {
    let line = VERSION_1.lines().find(|line| line.contains(r#"{"Create":"#)).unwrap();

    let Ok(NodeMessage::Call(
        1,
        Call::Room(id, RoomCall::Create { record, roster, is_retry: false, origin: None, key: None }),
    )) = parse_message(line.as_bytes())
    else {
        panic!("not a new match: {line}");
    };

    let state = MatchState::restore(*record, &Catalogue::standard(), PlayTime(0)).unwrap();
    let view = MatchView::new(&state, &roster, |_| false, PlayTime(0), None).item;
    assert_eq!((view.id, &*view.game, view.rated, view.status), (id, "chess", true, Status::Waiting));
    let seated: Vec<_> = view.seats.iter().map(|seat| seat.player.as_ref().map(|it| (&*it.name, it.rating))).collect();
    assert_eq!(seated, [Some(("alice", 1_000)), None]);
    assert_eq!(view.clock.unwrap().remaining_ms.unwrap(), [60_000, 60_000]);
}

#[test]
fn each_message_is_written_as_a_node_of_version_1_reads_it() {
    for line in VERSION_1.lines() {
        assert_eq!(to_json(&parse_message(line.as_bytes()).unwrap()), line);
    }
}

#[test]
fn the_header_keeps_its_form() {
    let released = json!({"version": 1, "from": ID, "session": 2, "offset": 3, "is_well": true});

    let header: Header = serde_json::from_value(released.clone()).unwrap();

    assert!(matches!(
        header,
        Header {
            version: PROTOCOL_VERSION,
            from: ID,
            session: 2,
            offset: 3,
            has_database: true,
            stamp: None,
            echo: None,
            sees_spread: false
        }
    ));
    assert_eq!(serde_json::to_value(header).unwrap(), released);
    let later = serde_json::to_value(Header { stamp: Some(4), echo: Some(5), sees_spread: true, ..header }).unwrap();
    assert_eq!([&later["stamp"], &later["echo"], &later["sees_spread"]], [&json!(4), &json!(5), &json!(true)]);
}

/// The file holds what a released server sent its clients, which is also what it sends to another node.
#[test]
fn the_matches_and_frames_of_version_1_pass_through_a_node_unchanged() {
    for line in include_str!("version_1_payloads.jsonl").lines() {
        let passed = if serde_json::from_str::<Value>(line).unwrap()["type"].is_string() {
            to_json(text(line).value().unwrap())
        } else {
            to_json(&Payload::Text(line.to_owned()).into_value::<MatchView>().unwrap())
        };

        assert_eq!(ADDED_FIELDS.iter().fold(passed, |json, field| json.replace(field, "")), line);
    }
}

#[test]
fn a_later_release_may_add_fields_calls_and_messages() {
    let wider = format!(r#"{{"Call":[1,{{"Room":["{ID}",{{"Poll":{{"viewer":"Admin","after":1,"new":2}}}}]}}]}}"#);

    assert!(matches!(
        parse_message(wider.as_bytes()),
        Ok(NodeMessage::Call(1, Call::Room(_, RoomCall::Poll { after: 1, .. })))
    ));
    assert!(matches!(parse_message(br#"{"Call":[7,{"Tournament":[]}]}"#), Err(Some(7))));
    assert!(matches!(parse_message(br#"{"Weather":"fine"}"#), Err(None)));
}
