//! The programming languages that a solution can use. They are defined in assets/languages.toml.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

use super::{LockInputFormat, Problem};
use crate::puzzle::{CodeSnippet, PuzzleKind};
use crate::text::joined;

/// How to build and run programs in one language. assets/languages.toml explains the fields.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub name: String,
    /// The file extensions of the language, with the most common one first.
    extensions: Vec<String>,
    pub(super) build: String,
    pub(super) dialects: Vec<String>,
    pub(super) sanitizers: Option<String>,
    pub(super) run: String,
    pub(super) environment: BTreeMap<String, String>,
    pub(super) files: BTreeMap<String, String>,
    pub(super) windows_flag: Option<String>,
    pub(super) bad_setups: BTreeMap<String, String>,
    runtime: Option<String>,
    time: Option<[u32; 2]>,
    memory: Option<[u64; 2]>,
    /// The memory that the language's virtual machine uses, in megabytes. It does not count towards
    /// the program's limit.
    pub(super) runtime_megabytes: u64,
    pub(super) memory_flag: Option<String>,
    pub(super) out_of_memory: Option<String>,
    frame: String,
    one: String,
    pairs: String,
    counted: String,
    chain: String,
    idioms: BTreeMap<CodeSnippet, String>,
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    /// The top level of assets/languages.toml.
    #[derive(Deserialize)]
    struct Languages {
        language: Vec<Language>,
    }
    toml::from_str::<Languages>(include_str!("../../assets/languages.toml"))
        .expect("the tests read every asset")
        .language
});

impl Language {
    /// Returns the language of a source file, based on its extension. Returns `None` if it is not a
    /// language that we can build.
    pub fn of(source: &Path) -> Option<&'static Self> {
        Self::built().find(|language| language.has_ending_of(source))
    }

    /// Guesses the language of a command. Returns the language whose runtime the command starts, or
    /// else the language of a source file that the command names.
    pub(super) fn of_command(words: &[OsString]) -> Option<&'static Self> {
        let program = Path::new(&words[0]).file_stem()?.to_str();
        let is_named =
            |language: &&Self| words.iter().any(|word| language.has_ending_of(word.as_ref()));
        let is_started =
            |language: &&Self| program.is_some() && language.runtime.as_deref() == program;
        LANGUAGES.iter().find(is_started).or_else(|| LANGUAGES.iter().find(is_named))
    }

    fn built() -> impl Iterator<Item = &'static Self> {
        LANGUAGES.iter().filter(|language| !language.build.is_empty())
    }

    fn has_ending_of(&self, file: &Path) -> bool {
        let ending = file.extension().unwrap_or_default();
        self.extensions.iter().any(|known| ending.eq_ignore_ascii_case(known))
    }

    /// Returns the usual extension of each language that we can build, as text such as
    /// `.cpp, .c, .rs`.
    pub fn extensions() -> String {
        joined(Self::built().map(|language| format!(".{}", language.extension())), ", ")
    }

    pub(super) fn extension(&self) -> &str {
        &self.extensions[0]
    }

    /// Returns this language's time limit on a problem whose limit for C is `limit`.
    pub(super) fn time_for(&self, limit: Duration) -> Duration {
        let [times, seconds] = self.time.unwrap_or([1, 0]);
        limit * times + Duration::from_secs(seconds.into())
    }

    pub(super) fn megabytes_for(&self, limit: u64) -> u64 {
        let [times, more] = self.memory.unwrap_or([1, 0]);
        limit * times + more
    }

    /// Returns the code for `idiom` in this language.
    pub fn idiom(&self, idiom: CodeSnippet) -> &str {
        &self.idioms[&idiom]
    }

    /// Returns starter code for `problem`: a program that reads the input and does nothing else.
    pub fn starter(&self, problem: &Problem) -> String {
        let body = match (problem.kind, problem.format) {
            (PuzzleKind::Chain, _) => &self.chain,
            (_, LockInputFormat::One) => &self.one,
            (_, LockInputFormat::Pairs) => &self.pairs,
            (_, LockInputFormat::Counted) => &self.counted,
        };
        self.frame.replace("BODY\n", body).replace("SIZE", &(problem.sizes.end() + 1).to_string())
    }
}
