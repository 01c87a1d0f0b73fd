//! `boardhall play`: people, or one person and the computer, at a terminal with no server.

mod computer;
mod flags;
mod keyboard;
mod paint;
mod session;
mod words;

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use boardhall_core::Catalogue;
use clap::ArgMatches;

use super::Outcome;
use computer::Computer;
pub(super) use flags::{NAME, command, with_canonical_game};
use session::Session;

pub(super) fn play(arguments: &ArgMatches, catalogue: &Catalogue) -> Outcome {
    let (kind, options) = flags::read(arguments, catalogue)?;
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
    match take_turns(Session::new(kind, game, computer, coloured), &mut screen) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// The only place that reads or writes: a [`Session`] obeys orders whatever their source.
fn take_turns(mut session: Session, screen: &mut impl Write) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let enter_is_echoed = input.is_terminal() && io::stdout().is_terminal();
    writeln!(screen, "{}", session.welcome())?;
    loop {
        while let Some(news) = session.let_computer_move() {
            writeln!(screen, "{news}")?;
        }
        write!(screen, "{}", session.prompt())?;
        screen.flush()?;
        let Some(order) = keyboard::read_order(&mut input)? else {
            return writeln!(screen);
        };
        if !enter_is_echoed {
            writeln!(screen)?;
        }
        match session.obey(order) {
            Some(answer) => writeln!(screen, "{answer}")?,
            None => return Ok(()),
        }
    }
}
