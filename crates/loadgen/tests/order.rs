//! The checks on each event.

use boardhall_loadgen::boardhall::MatchView;
use serde_json::{Value, json};

fn snapshot(seq: u64, ply: u32) -> Value {
    let state = json!({"ply": ply, "turn": ply % 2, "legal_moves": ["0"], "moves": []});
    json!({"type": "snapshot", "match_id": "m", "seq": seq, "match": state})
}

fn moved(seq: u64, ply: u32) -> Value {
    json!({
        "type": "moved", "match_id": "m", "seq": seq, "ply": ply,
        "seat": (ply - 1) % 2, "move": "0", "turn": ply % 2, "legal_moves": ["0"],
    })
}

fn apply_all(frames: &[Value]) -> Result<(), String> {
    let mut view = MatchView::default();
    view.follow("m");
    frames.iter().try_for_each(|frame| view.apply(frame.to_string().as_bytes())).map_err(|error| format!("{error:#}"))
}

#[test]
fn events_in_order_pass_and_a_snapshot_may_skip_ahead() {
    let unknown = json!({"type": "news", "match_id": "m"});
    assert_eq!(apply_all(&[snapshot(2, 0), moved(3, 1), unknown, moved(4, 2), snapshot(9, 7), moved(10, 8)]), Ok(()));
}

#[test]
fn each_fault_is_caught_and_named() {
    let mut out_of_turn = moved(3, 1);
    out_of_turn["seat"] = json!(1);
    let refusal = |code| json!({"type": "error", "code": code, "detail": "no"});
    let cases = [
        (vec![snapshot(2, 0), moved(4, 1)], "seq 4 came after seq 2"),
        (vec![snapshot(2, 0), moved(3, 1), moved(3, 1)], "seq 3 came after seq 3"),
        (vec![snapshot(2, 0), moved(3, 2)], "ply 2 came after ply 0"),
        (vec![snapshot(5, 3), snapshot(4, 2)], "a snapshot at seq 4 came after seq 5"),
        (vec![moved(3, 1)], "before the snapshot"),
        (vec![snapshot(2, 0), out_of_turn], "out of turn"),
        (vec![snapshot(2, 0), refusal("not_in_progress")], "not_in_progress"),
        (vec![snapshot(2, 0), refusal("rate_limited")], "--rate-limits off"),
    ];
    for (frames, cause) in cases {
        let error = apply_all(&frames).unwrap_err();
        assert!(error.contains(cause), "expected {cause:?} in {error:?}");
    }
}
