//! The `lockchain completions` and `lockchain man` subcommands, which print a shell completion
//! script and the man page.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::args::Cli;
use super::console::{EarlyExit, with_stdout};

pub fn completions(shell: Shell) -> Result<(), EarlyExit> {
    // `clap_complete` panics if a write fails, so let it write to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lockchain", &mut script);
    with_stdout(|out| Ok(out.write_all(&script)?))
}

/// Prints one man page that covers all the subcommands, because we have no installer that could put
/// a separate page in place for each.
pub fn man() -> Result<(), EarlyExit> {
    let mut command = Cli::command().disable_help_subcommand(true).term_width(72);
    command.build();
    with_stdout(|out| {
        let page = Man::new(command.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        let mut rest = Roff::new();
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        verbatim(&mut rest, "EXAMPLES", examples.trim_start_matches("Examples:\n"));
        for subcommand in command.get_subcommands_mut() {
            let heading = format!("LOCKCHAIN {}", subcommand.get_name().to_uppercase());
            verbatim(&mut rest, &heading, &subcommand.render_help().to_string());
        }
        Ok(rest.to_writer(out)?)
    })
}

fn verbatim(page: &mut Roff, heading: &str, text: &str) {
    page.control("SH", [heading]).control("nf", []);
    for line in text.lines() {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}
