//! Reading PGN files as people save them.

use boardhall_core::pgn::{self, RecordedGame};
use serde_json::json;

use crate::table::{play, start};

const CLEAN: &str = "[Event \"Café\"]\n[White \"Réti\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1/2-1/2\n";
const MOVES: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O";

/// Each game's moves, or its error.
fn summary(text: &str) -> Vec<String> {
    let line = |game: RecordedGame| game.moves.iter().map(|played| &*played.notation).collect::<Vec<_>>().join(" ");
    pgn::read(text).map(|game| game.map_or_else(|error| error.to_string(), line)).collect()
}

#[track_caller]
fn only(text: &str) -> RecordedGame {
    let mut games: Vec<_> = pgn::read(text).collect();
    assert_eq!(games.len(), 1, "{text:?} gave {games:?}");
    games.remove(0).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[test]
fn a_game_gives_its_tags_moves_and_final_position() {
    let game = only(CLEAN);
    assert_eq!(game.tags, [("Event".into(), "Café".into()), ("White".into(), "Réti".into())]);
    assert_eq!(summary(CLEAN), [MOVES]);
    assert_eq!(game.position, "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4");
    assert_eq!(game.options, json!({"variant": "standard", "draws": "automatic"}));
}

#[test]
fn every_encoding_reads_alike_and_is_named() {
    let with_mark = format!("\u{feff}{CLEAN}");
    let wide = |bytes: fn(u16) -> [u8; 2]| with_mark.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let latin: Vec<u8> = CLEAN.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    for (bytes, name) in [
        (CLEAN.into(), "UTF-8"),
        (with_mark.clone().into_bytes(), "UTF-8"),
        (wide(u16::to_le_bytes), "UTF-16LE"),
        (wide(u16::to_be_bytes), "UTF-16BE"),
        (latin, "windows-1252"),
    ] {
        assert_eq!(pgn::decode_named(&bytes), (CLEAN.into(), name, false));
    }
    assert_eq!(pgn::decode(b"[White \"\xc8\xe2\xe0\xed\xee\xe2\"]"), "[White \"Иванов\"]");
    assert_eq!(summary(&pgn::decode(with_mark.repeat(2).as_bytes())), [MOVES, MOVES]);
}

#[test]
fn an_arbiters_result_is_no_move() {
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for result in ["0-0", "0–0", "0.5-0", "0-0.5", "0-1/2", "½-0", "0,5-0,5", "1-1"] {
        let text = format!("[Result \"{result}\"]\n\n{game} {result}\n\n");
        assert_eq!(summary(&text.repeat(2)), ["e4 e5 Nf3 Nc6 Bc4 Bc5"; 2], "{result}");
    }
    assert_eq!(summary(&format!("[Result \"0-0\"]\n\n{game} 4. 0-0 0-0")), [MOVES]);
    assert_eq!(summary(&format!("[Result \"*\"]\n\n{game} 4. 0-0")), [MOVES]);
}

#[test]
fn an_error_comes_with_the_moves_before_it() {
    for fault in ["Ke3", "--", "Cc3"] {
        let error = pgn::read(&format!("[White \"Ada\"]\n\n1. e4 e5 2. {fault} Nc6 *")).next().unwrap().unwrap_err();
        let moves: Vec<_> = error.before.unwrap().moves.into_iter().map(|played| played.notation).collect();
        assert_eq!(moves, ["e4", "e5"], "{fault}");
    }
    assert_eq!(pgn::read("[FEN \"8/8\"]\n\n1. e4 *").next().unwrap().unwrap_err().before, None);
}

#[test]
fn other_servers_names_for_our_rules_are_read() {
    let fen = "[FEN \"bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1\"]";
    for (name, variant) in
        [("wild/fr", "chess960"), ("Chess9LX", "chess960"), ("wild/25", "three_check"), ("wild/2", "standard")]
    {
        assert_eq!(only(&format!("[Variant \"{name}\"]\n{fen}\n\n1. e4 *")).options["variant"], variant, "{name}");
    }
}

#[test]
fn a_fen_may_end_in_a_semicolon_or_after_three_fields() {
    for end in ["KQkq", "KQkq;", "KQkq -;", "KQkq - 0 1 ; "] {
        let game = only(&format!("[FEN \"r3k2r/8/8/8/8/8/8/R3K2R w {end}\"]\n\n*"));
        assert_eq!(
            (&*game.position, &game.options["variant"]),
            ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", &json!("standard"))
        );
    }
}

#[test]
fn layout_and_typography_change_nothing() {
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n\n"),
        ("\n", " "),
        ("\n", "\u{2028}"),
        (" ", "\u{a0}"),
        (" ", " \t "),
        (". ", "."),
        (". ", "\n\n"),
        ("[", " [ "),
        ("[Event", "\u{feff}[Event"),
        ("\"Réti\"", "“Réti”"),
        ("\"Réti\"", "Réti"),
        ("Réti\"]", "Réti]"),
        ("Réti\"]", "Réti\""),
        ("[White", "[White \"?\"]\n[White"),
        ("-", "–"),
        ("O-O", "0-0"),
        ("N", "♘"),
        ("e5", "1…e5"),
        ("1/2-1/2", "½ - ½"),
        ("1/2-1/2", ""),
        ("1/2-1/2\n", "*\nThanks for reading!\n\u{1a}"),
    ] {
        assert_eq!(only(&CLEAN.replace(from, to)), only(CLEAN), "{from:?} as {to:?}");
    }
}

#[test]
fn annotations_are_skipped() {
    for note in [
        "{ a ( or ; or 1-0 }",
        "{ wrapped\n[%clk 0:01:00]\n\n% }",
        "{ as in\n[Event \"Another\"]\n}",
        "; { to the end of the line\n",
        "\n% 1-0 (\n",
        "(2. f4 { ) } exf4 (2... -- 1-0) *)",
        "$1$14",
        "!? +- +/= ± ∞ -/+ N",
    ] {
        assert_eq!(only(&CLEAN.replace("Nf3", &format!("Nf3 {note} 2..."))), only(CLEAN), "{note:?}");
    }
    assert_eq!(
        summary("1. e4!± a6 2. e5 d5 3. exd6 e.p. a5 4. dxc7 a4 5. cxb8(N)").concat().rsplit(' ').next(),
        Some("cxb8=N")
    );
}

#[test]
fn a_title_is_not_a_game() {
    for title in [
        "My 10 best games (2024",
        "[Club night]",
        "1. Introduction",
        "Morphy - Duke 1-0",
        "1. e4 e5 for beginners",
        "B12 Caro-Kann\n=====",
        "{ collected by me }",
    ] {
        assert_eq!(only(&format!("{title}\n\n{CLEAN}")), only(CLEAN), "{title:?}");
    }
    assert_eq!(summary("My first game\n\n1. e4 e5"), ["e4 e5"]);
}

#[test]
fn a_bad_game_without_tags_is_not_taken_for_a_title() {
    for bad in ["1. e4 e5 2. Sf3", "1. e4 e5 2. oops Nc6 3. Bb5 a6 4. Ba4 Nf6"] {
        let games = summary(&format!("{bad}\n\n{CLEAN}"));
        assert!(matches!(&games[..], [a, b] if a.starts_with("line 1: move 2. ") && b == MOVES), "{games:?}");
    }
}

#[test]
fn games_need_neither_tags_nor_results_nor_moves() {
    assert_eq!(
        summary("e4 e5 1-0 1. d4 d5\n\n1. c4\n[Event \"a\"]\n\n[Event \"b\"]\nNf3"),
        ["e4 e5", "d4 d5", "c4", "", "Nf3"]
    );
}

#[test]
fn tag_values_are_read_with_or_without_escapes() {
    for (written, value) in [
        (r#"a \"b\"] \\"#, r#"a "b"] \"#),
        (r#"the "Immortal" [1851]"#, r#"the "Immortal" [1851]"#),
        (r"C:\games\", r"C:\games\"),
    ] {
        assert_eq!(only(&format!("[Event \"{written}\"]\n*")).tags[0].1, value);
    }
}

#[test]
fn text_without_a_game_is_one_error_unless_it_is_blank() {
    for text in ["Dear Ann,\nsee you at 8.", "{\"moves\": []}", "; nothing", "\u{fffd}PNG"] {
        assert_eq!(
            summary(text),
            ["line 1: this text holds no chess game: expected PGN tags, or moves such as 1. e4 e5"]
        );
    }
    assert!(summary("\u{feff} \r\n").is_empty());
}

#[test]
fn a_bad_game_names_its_fault_and_spoils_no_other() {
    for (bad, error) in [
        ("1. e4\r\nNf5 2. d4 *", "line 7: move 1... Nf5: "),
        ("1. e4 e5 2. what 1-0", "line 6: move 2. what: \"what\" is not a move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "line 6: move 3. a3: the game is over"),
        ("1. e4 -- 2. d4", "line 6: move 1... --: a null move cannot be played"),
        ("1. e4 { oops\ne5 1-0", "line 6: the comment that opens here"),
        ("1. e4 (1. d4\nd5 1-0", "line 6: the variation that opens here"),
        ("[Variant \"Atomic\"]\n1. e4", "line 6: the variant \"Atomic\" is not supported"),
        ("[FEN \"8/8 w - -\"]\n1. e4", "line 6: the FEN tag is refused: the board must have 8 ranks"),
        ("[Pieces \"C=?\"]\n1. e4", "line 6: the Pieces tag is refused: "),
    ] {
        let text = format!("{CLEAN}[Round \"2\"]\n{bad}\n{}", CLEAN.replace("e5", "e5 {fine}"));
        let games = summary(&text);
        assert!(matches!(&games[..], [a, b, c] if a == MOVES && b.starts_with(error) && c == MOVES), "{games:?}");
        assert_eq!(pgn::read(&text).nth(1).unwrap().unwrap_err().tags[0], ("Round".into(), "2".into()));
    }
}

#[test]
fn variants_are_known_by_other_programs_names() {
    let shuffled = "[FEN \"rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w KQkq - 0 1\"]";
    for (tags, variant) in [
        ("[Variant \"From Position\"]", "standard"),
        ("[Variant \"Chess 960\"]", "chess960"),
        ("[variant \"fischerandom\"]", "chess960"),
        (shuffled, "chess960"),
        ("[FEN \"1r2k1r1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 9\"]", "chess960"),
        ("[FEN \"r3k3/8/8/8/8/8/8/R5K1 w KQkq - 0 9\"]", "standard"),
        ("[Variant \"King of the Hill\"]", "king_of_the_hill"),
        ("[Variant \"3check\"]", "three_check"),
        ("[Variant \"Three-check\"][FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0\"]", "three_check"),
    ] {
        assert_eq!(only(tags).options["variant"], variant, "{tags}");
    }
    assert_eq!(only("[Variant \"Chess960\"] 1. e4").position, only("1. e4").position);
}

#[test]
fn no_draw_rule_cuts_a_record_short() {
    assert_eq!(only(&"Nf3 Nf6 Ng1 Ng8 ".repeat(50)).moves.len(), 200);
    assert_eq!(summary("[FEN \"4k3/8/8/8/8/8/8/4K3 w - -\"] 1. Kd1 Kd8"), ["Kd1 Kd8"]);
}

#[test]
fn a_game_that_went_past_a_repetition_can_be_continued() {
    let moves = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4";
    let record = only(moves);
    let mut game = start("chess", record.options);
    assert_eq!(play(&mut game, moves).outcome, None);
    assert_eq!(game.position(), record.position);
}

#[test]
fn plies_and_tags_have_limits() {
    let longest = "Nf3 Nf6 Ng1 Ng8 ".repeat(5000);
    assert_eq!(only(&longest).moves.len(), 20_000);
    assert_eq!(summary(&(longest + "e4")), ["line 1: a game may have at most 20000 plies"]);
    let tags = |count| (0..count).map(|index| format!("[T{index} \"\"]\n")).collect::<String>();
    assert_eq!(only(&tags(128)).tags.len(), 128);
    assert_eq!(summary(&tags(500)), ["line 129: a game may have at most 128 tags"]);
    assert_eq!(summary(&format!("[A \"{}\"]", "x".repeat(4096))), ["line 1: a tag may be at most 4096 bytes long"]);
}

/// Recursion would overflow the stack here, and scanning again from each repeat would take hours.
#[test]
fn a_million_repeats_are_read_in_one_pass() {
    let many = |text: &str| text.repeat(1_000_000);
    assert_eq!(summary(&format!("1. e4 {}{} e5", many("("), many(")"))), ["e4 e5"]);
    for piece in ["{", "[", "[a \"", "[a \"\\\"]", "{\n", "1 ", "\" "] {
        assert_eq!(pgn::read(&format!("[a \"b\"] {}", many(piece))).count(), 1, "{piece:?}");
    }
}

#[test]
fn a_game_is_refused_rather_than_read_in_part() {
    for (text, cause) in
        [("1. Sf3 d5\n2. c4 e6 *", "Sf3"), ("[Event \"a\"]\n\n1. e4 e5 1-0 2. Nf3 *", "after the result")]
    {
        let games: Vec<_> = pgn::read(text).collect();
        assert!(matches!(&games[..], [Err(error)] if error.to_string().contains(cause)), "{games:?}");
    }
}
