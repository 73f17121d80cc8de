//! The languages that a source file may be in, from assets/languages.toml.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

use super::{Format, Problem};
use crate::puzzle::{Idiom, Kind};
use crate::text::joined;

/// That file explains each field.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub name: String,
    /// The usual one first.
    extensions: Vec<String>,
    pub(super) build: String,
    pub(super) dialects: Vec<String>,
    pub(super) sanitizers: Option<String>,
    pub(super) run: String,
    pub(super) environment: BTreeMap<String, String>,
    time: Option<[u32; 2]>,
    /// What its virtual machine takes, which is not held against the program.
    pub(super) runtime_megabytes: u64,
    pub(super) memory_flag: Option<String>,
    pub(super) out_of_memory: Option<String>,
    frame: String,
    one: String,
    pairs: String,
    counted: String,
    chain: String,
    idioms: BTreeMap<Idiom, String>,
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Languages {
        language: Vec<Language>,
    }
    toml::from_str::<Languages>(include_str!("../../assets/languages.toml"))
        .expect("the tests read every asset")
        .language
});

impl Language {
    pub fn of(source: &Path) -> Option<&'static Self> {
        let extension = source.extension()?;
        let is_it = |known: &String| extension.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(is_it))
    }

    /// `.cpp, .c, ...`
    pub fn extensions() -> String {
        joined(LANGUAGES.iter().map(|language| format!(".{}", language.extension())), ", ")
    }

    pub(super) fn extension(&self) -> &str {
        &self.extensions[0]
    }

    /// What it is given where C is given `limit`.
    pub(super) fn time_for(&self, limit: Duration) -> Duration {
        let [times, seconds] = self.time.unwrap_or([1, 0]);
        limit * times + Duration::from_secs(seconds.into())
    }

    /// A line or two of code.
    pub fn idiom(&self, idiom: Idiom) -> &str {
        &self.idioms[&idiom]
    }

    /// A program that only reads the input.
    pub fn starter(&self, problem: &Problem) -> String {
        let body = match (problem.kind, problem.format) {
            (Kind::Chain, _) => &self.chain,
            (_, Format::One) => &self.one,
            (_, Format::Pairs) => &self.pairs,
            (_, Format::Counted) => &self.counted,
        };
        self.frame.replace("BODY\n", body).replace("SIZE", &(problem.sizes.end() + 1).to_string())
    }
}
