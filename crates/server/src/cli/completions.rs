//! `boardhall completions`.

use clap::{Args, Command};
use clap_complete::Shell;

use super::output::{CommandResult, print};

#[derive(Args)]
#[command(after_help = "For example, in ~/.bashrc: source <(boardhall completions bash)")]
pub(super) struct Completions {
    /// The shell to write the script for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> CommandResult {
        let name = command.get_name().to_owned();
        // Not straight to stdout, where `generate` would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        print(&String::from_utf8(script)?)
    }
}
