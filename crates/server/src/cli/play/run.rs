//! Sets up a game from its flags, and takes turns at the terminal.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use boardhall_core::Catalogue;
use clap::{ArgMatches, Command};

use super::computer::Computer;
use super::game::TerminalGame;
use super::{computer, keyboard};
use crate::cli::game_flags::{read_game, with_games};
use crate::cli::output::CommandResult;

pub const PLAY_COMMAND: &str = "play";

pub fn play_command(catalogue: &Catalogue) -> Command {
    let command = Command::new(PLAY_COMMAND).about("Play a game at this terminal, with no server");
    with_games(command, "Play", catalogue, |game| game.args(computer::flags()))
}

pub fn play(arguments: &ArgMatches, catalogue: &Catalogue) -> CommandResult {
    let (kind, options) = read_game(arguments, catalogue)?;
    let game = kind.start(&options, rand::random())?;
    if game.outcome().is_some() {
        return Err("position: the game is already over".into());
    }
    let computer = match arguments.subcommand() {
        Some((_, flags)) => Computer::asked_for(flags, &game)?,
        None => None,
    };
    let mut screen = AutoStream::auto(io::stdout());
    let coloured = screen.current_choice() != ColorChoice::Never;
    match take_turns(TerminalGame::new(kind, game, computer, coloured), &mut screen) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// The only place that reads or writes: a [`TerminalGame`] handles input whatever its source.
fn take_turns(mut game: TerminalGame, screen: &mut impl Write) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let enter_is_echoed = input.is_terminal() && io::stdout().is_terminal();
    writeln!(screen, "{}", game.welcome())?;
    loop {
        while let Some(message) = game.let_computer_move() {
            writeln!(screen, "{message}")?;
        }
        write!(screen, "{}", game.prompt())?;
        screen.flush()?;
        let Some(typed) = keyboard::read_input(&mut input)? else {
            return writeln!(screen);
        };
        if !enter_is_echoed {
            writeln!(screen)?;
        }
        match game.handle(typed) {
            Some(reply) => writeln!(screen, "{reply}")?,
            None => return Ok(()),
        }
    }
}
