//! The `lockchain chain` subcommand, which prints lengths that untangle a chain.

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::console::{
    EarlyExit, ensure_not_an_input, is_stdin, load, print, print_notice, save, with_stdout,
    write_json,
};
use crate::chain::Chain;
use crate::chain::layout::{LayoutMethod, Observer};
use crate::draw::{self, Size, TracedChain};
use crate::puzzle::{RuleOverrides, read_chain};
use crate::text::joined;

pub const EXAMPLES: &str = "Examples:
  echo 4L 5R 2R 2R 4L 5 | lockchain chain --draw
  echo 4L 5R 2R 2R 4L 5 | lockchain chain --layout repair --json
  lockchain gen chain --size 50 --seed 1 | lockchain chain --layout compact --svg chain.svg";

const LARGEST_DRAWING: Size = Size { columns: 1000, rows: 1000 };

// The arguments of `lockchain chain`.
#[derive(Args)]
pub struct ChainArgs {
    /// A judge input, text such as "4L 5R 2" or a saved puzzle; - is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// outward is the contest answer, compact has the least area, repair changes the fewest edges [default: outward]
    #[arg(long)]
    layout: Option<LayoutMethod>,
    /// Draw the untangled chain in ASCII below its lengths
    #[arg(long, conflicts_with = "json")]
    draw: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also write a picture of the typed and the untangled chain
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// The object that `lockchain chain --json` prints.
#[derive(Serialize)]
struct LayoutJson<'a> {
    lengths: &'a [u32],
    width: u64,
    height: u64,
    changed: usize,
    optimal: bool,
}

impl ChainArgs {
    pub fn run(self) -> Result<(), EarlyExit> {
        ensure_not_an_input(self.svg.as_deref(), [&*self.file])?;
        let settings = RuleOverrides { layout: self.layout, ..RuleOverrides::default() };
        let (typed, method) = load(&self.file, |bytes| read_chain(bytes, settings))?;
        let layout = method.solve(&typed, Observer::none());
        let chain = layout.chain();
        if let Some(path) = &self.svg {
            let before = TracedChain::new(typed.clone());
            let after = TracedChain::of_simple(chain.clone());
            save(path, &draw::svg(&before, &after, method.name()))?;
            if is_stdin(path) {
                return Ok(());
            }
        }
        if self.json {
            let answer = LayoutJson {
                lengths: chain.lengths(),
                width: chain.width(),
                height: chain.height(),
                changed: typed.changed_in(chain).count(),
                optimal: layout.is_optimal(),
            };
            return with_stdout(|out| Ok(write_json(out, &answer)?));
        }
        print(&(joined(chain.lengths(), " ") + "\n"))?;
        if self.draw { print_drawing(chain) } else { Ok(()) }
    }
}

fn print_drawing(chain: &Chain) -> Result<(), EarlyExit> {
    match draw::ascii(chain, LARGEST_DRAWING) {
        Ok(drawing) => print(&drawing),
        Err(Size { columns, rows }) => {
            let size = format!("{columns} columns by {rows} rows");
            print_notice(&format!("the drawing is too large to print ({size}); use --svg FILE"));
            Ok(())
        }
    }
}
