//! `boardhall play`: people at one terminal, with no server.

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
pub(super) use flags::{NAME, command, with_canonical_game};
use session::Session;

pub(super) fn play(arguments: &ArgMatches, catalogue: &Catalogue) -> Outcome {
    let (kind, options) = flags::read(arguments, catalogue)?;
    let game = kind.start(&options, rand::random())?;
    if game.outcome().is_some() {
        return Err("position: the game is already over".into());
    }
    let mut screen = AutoStream::auto(io::stdout());
    let coloured = screen.current_choice() != ColorChoice::Never;
    match take_turns(Session::new(kind, game, coloured), &mut screen) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// The only place that knows where orders come from: a [`Session`] obeys them whatever their source.
fn take_turns(mut session: Session, screen: &mut impl Write) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let enter_is_echoed = input.is_terminal() && io::stdout().is_terminal();
    writeln!(screen, "{}", session.welcome())?;
    loop {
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
