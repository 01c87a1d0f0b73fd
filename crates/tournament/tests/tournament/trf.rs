//! Reading and writing reports.

use boardhall_tournament::trf::{Player, Report};
use boardhall_tournament::{Board, Bye, Colour, Crosstable, Outcome, Round};

fn report() -> Report {
    let round = |outcome, bye| Round { boards: vec![Board { white: 1, black: 0, outcome }], byes: vec![(2, bye)] };
    let rounds = vec![
        round(Some(Outcome::Draw), Bye::Half),
        round(Some(Outcome::BlackByForfeit), Bye::Pairing),
        round(None, Bye::Full),
    ];
    let player = |name: &str| Player { name: name.to_owned(), rating: Some(1_500), place: Some(1) };
    Report {
        name: "Autumn".to_owned(),
        start_date: Some("2027/01/05".to_owned()),
        total_rounds: Some(5),
        initial_colour: Some(Colour::Black),
        players: vec![player("Zoë"), player("李"), Player::default()],
        table: Crosstable { players: 3, rounds },
    }
}

#[test]
fn a_report_reads_back_whatever_its_line_ends() {
    let text = report().to_string();

    for form in
        [text.clone(), text.replace("\r\n", "\r"), format!("\u{FEFF}999 other\n\n{}", text.replace("\r\n", "  \n"))]
    {
        assert_eq!(form.parse(), Ok(report()));
    }
    let columns: Vec<_> = text.lines().nth(5).unwrap().chars().collect();
    assert_eq!(
        [&columns[48..52], &columns[80..84], &columns[91..99]].map(String::from_iter),
        ["1500", " 1.5", "   2 b ="]
    );
}

#[test]
fn a_name_can_neither_add_a_line_nor_move_a_column() {
    let mut odd = report();
    (odd.name, odd.players[0].name) = ("a\r\nXXR 9".to_owned(), format!("a\n001{}", "x".repeat(50)));

    let read: Report = odd.to_string().parse().unwrap();

    assert_eq!((read.total_rounds, read.table, read.players[0].rating), (Some(5), odd.table, Some(1_500)));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let text = report().to_string();
    for (sound, faulty, cause) in [
        ("2 b =", "2 b 1", "line 6: a result"),
        ("2 b =", "2 w =", "line 6: a colour"),
        ("2 b =", "9 b =", "line 6: an opponent's line"),
        ("001    3", "001    4", "line 8: the players are not numbered"),
        ("1500", "15x0", "line 6: the rating"),
    ] {
        let error = text.replacen(sound, faulty, 1).parse::<Report>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
}
