//! The `lockchain` binary. It installs the error reporter and runs the library's command line.

use std::process::ExitCode;

fn main() -> color_eyre::Result<ExitCode> {
    color_eyre::install()?;
    lockchain::internal::run()
}
