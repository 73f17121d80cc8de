//! Compiles a solution's source file in a temporary folder, and runs the result. The folder is
//! deleted when the built program is dropped.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::classes::ClassNames;
use super::{
    CancelCheck, Clock, Language, NoVerdict, Program, Run, RunEnding, RunLimits, Runner, Solution,
    SourceDefect, defect,
};
use crate::text::{decode, decode_exactly, io_error_message, read_file};

const FOR_A_COMPILER: RunLimits =
    RunLimits { time: Duration::from_secs(120), clock: Clock::Wall, megabytes: 4096 };

impl Solution {
    pub fn build(&self, cancelled: CancelCheck) -> Result<Box<dyn Runner>, NoVerdict> {
        Ok(match self {
            Self::Command(words) => Box::new(Program::command(words.clone())),
            Self::File { path, flags } => {
                Box::new(BuiltProgram::new(SourceToBuild::read(path, flags)?, cancelled)?)
            }
        })
    }
}

/// A source file, and the temporary folder in which it is built.
struct SourceToBuild {
    /// The path of the source file, exactly as the user gave it.
    path: PathBuf,
    absolute: PathBuf,
    language: &'static Language,
    flags: Vec<String>,
    folder: TempDir,
    copy: PathBuf,
    main_class: String,
    /// A message that says where the file is not valid UTF-8, or `None` if it is valid. If the file
    /// does not compile, this is the likely cause.
    bad_encoding: Option<String>,
}

fn cannot_build(path: &Path, reason: &str) -> NoVerdict {
    NoVerdict::CannotRun(format!("cannot build {}: {reason}", path.display()))
}

impl SourceToBuild {
    fn read(path: &Path, flags: &[String]) -> Result<Self, NoVerdict> {
        let Some(language) = Language::of(path) else {
            let endings = Language::extensions();
            let reason = format!(
                "a source file ends in one of {endings}; to run a command, put -- before it"
            );
            return Err(cannot_build(path, &reason));
        };
        if !flags.is_empty() && !language.build.contains("FLAGS") {
            return Err(cannot_build(path, "its language has no compiler to take flags"));
        }
        let unreadable = |error| cannot_build(path, &io_error_message(&error));
        let bytes = read_file(path).map_err(unreadable)?;
        let text = decode(&bytes);
        let names = ClassNames::of(if language.run.contains("CLASS") { &text } else { "" });
        let folder = tempfile::Builder::new()
            .prefix("lockchain-")
            .tempdir()
            .map_err(NoVerdict::temp_dir_failed)?;
        let copy = folder.path().join(names.file).with_extension(language.extension());
        std::fs::write(&copy, &*text).map_err(NoVerdict::temp_dir_failed)?;
        for (name, text) in &language.files {
            let file = folder.path().join(name);
            let folder = std::fs::create_dir_all(file.with_file_name(""));
            folder.and_then(|()| std::fs::write(file, text)).map_err(NoVerdict::temp_dir_failed)?;
        }
        Ok(Self {
            path: path.to_owned(),
            absolute: std::path::absolute(path).map_err(unreadable)?,
            language,
            flags: flags.to_vec(),
            folder,
            copy,
            main_class: names.main_class,
            bad_encoding: decode_exactly(&bytes)
                .err()
                .map(|error| format!("{}: {error}\n", path.display())),
        })
    }

    fn sources(&self) -> &Path {
        self.absolute.parent().unwrap_or(&self.absolute)
    }

    /// Creates a [`Program`] from a command in assets/languages.toml, by replacing placeholders
    /// such as `SOURCE` and `BINARY`.
    fn program(&self, command: &str, binary: &str, flags: &str) -> Program {
        let words = |text: &str| shlex::split(text).unwrap_or_default();
        let binary =
            self.folder.path().join(binary).with_extension(std::env::consts::EXE_EXTENSION);
        let fill = |word: &str| -> OsString {
            match word {
                "SOURCE" => self.absolute.clone().into(),
                "SOURCES" => self.sources().into(),
                "COPY" => self.copy.clone().into(),
                "BINARY" => binary.clone().into(),
                "CLASS" => self.main_class.clone().into(),
                "python3" if cfg!(windows) => windows_python().into(),
                _ => word.replace("FOLDER", &self.folder.path().to_string_lossy()).into(),
            }
        };
        let mut program = Program::command(Vec::new());
        for word in words(command) {
            if word == "FLAGS" {
                let for_windows =
                    if cfg!(windows) { self.language.windows_flag.clone() } else { None };
                let ours = words(flags).into_iter().chain(for_windows);
                program.words.extend(ours.chain(self.flags.clone()).map(OsString::from));
            } else {
                program.words.push(fill(&word));
            }
        }
        for (name, value) in &self.language.environment {
            let mut value = fill(value);
            // Append the user's own folders after ours. They are made absolute, because the program
            // runs in another working directory.
            if name.ends_with("PATH") {
                let theirs = std::env::var_os(name).unwrap_or_default();
                let theirs = std::env::split_paths(&theirs).flat_map(std::path::absolute);
                value = std::env::join_paths([value.clone().into()].into_iter().chain(theirs))
                    .unwrap_or(value);
            }
            program.environment.push((name.clone(), value));
        }
        // If the compiler is cancelled, it leaves its temporary files behind. This puts them in our
        // folder, which is deleted later.
        program.environment.push(("TMPDIR".to_owned(), self.folder.path().into()));
        program.runs_exclusively = false;
        program
    }

    /// Runs the compiler. The inner `Err` holds the compiler's message if the source does not
    /// compile. The outer `Err` means that the compiler could not start or finish.
    fn compile(
        &self,
        binary: &str,
        flags: &str,
        cancelled: CancelCheck,
    ) -> Result<Result<Run, String>, NoVerdict> {
        let compiler = self.program(&self.language.build, binary, flags);
        let run = match compiler.run("", FOR_A_COMPILER, cancelled) {
            Err(NoVerdict::CannotRun(reason)) => {
                return Err(cannot_build(
                    &self.path,
                    &format!("{reason}; it must be installed and on the PATH"),
                ));
            }
            run => run?,
        };
        match run.ending {
            RunEnding::Exited(status) if status.success() => Ok(Ok(run)),
            RunEnding::TimedOut => {
                let seconds = FOR_A_COMPILER.time.as_secs();
                Err(cannot_build(
                    &self.path,
                    &format!("the compiler is still running after {seconds} s"),
                ))
            }
            RunEnding::OutOfMemory => {
                Err(cannot_build(&self.path, "the compiler ran out of memory"))
            }
            _ => Ok(Err(self.with_short_names(&run.stderr))),
        }
    }

    /// Replaces our temporary and absolute paths in `text` with the paths that the user gave.
    fn with_short_names(&self, text: &str) -> String {
        let shown = |path: &Path| path.to_string_lossy().into_owned();
        let beside = |path: &Path| shown(&path.with_file_name(""));
        let text = text.replace(&shown(&self.copy), &shown(&self.path));
        // If the source is in the root folder, replacing its folder would change every absolute
        // path.
        if self.sources().parent().is_none() {
            text
        } else {
            text.replace(&beside(&self.absolute), &beside(&self.path))
        }
    }

    /// Returns `defect` with the text of its source line filled in, and with its file named as the
    /// user named it.
    fn placed(&self, defect: SourceDefect) -> SourceDefect {
        let bytes = read_file(&defect.file).unwrap_or_default();
        let text = decode(&bytes);
        let code = defect.line.and_then(|line| text.lines().nth(line.checked_sub(1)?));
        let file = self.with_short_names(&defect.file.to_string_lossy()).into();
        SourceDefect { file, code: code.unwrap_or_default().trim().to_owned(), ..defect }
    }
}

/// Returns the command that starts Python on Windows. Python's installer puts only the `py`
/// launcher on the PATH, and `python` may then be a stub that opens the Microsoft Store.
fn windows_python() -> &'static str {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let has_launcher = std::env::split_paths(&path).any(|folder| folder.join("py.exe").exists());
    if has_launcher { "py" } else { "python" }
}

/// A source file that has been compiled and is ready to run.
struct BuiltProgram {
    source: Arc<SourceToBuild>,
    program: Program,
    /// The flags from the language's `dialects` with which the source compiled.
    dialect: &'static str,
    warnings: Vec<SourceDefect>,
}

impl BuiltProgram {
    fn new(source: SourceToBuild, cancelled: CancelCheck) -> Result<Self, NoVerdict> {
        let language = source.language;
        let dialects = language.dialects.iter().map(String::as_str);
        let mut messages = Vec::new();
        for dialect in dialects.chain(language.dialects.is_empty().then_some("")) {
            match source.compile("solution", dialect, cancelled)? {
                Ok(compiler) => return Ok(Self::of(source, dialect, &compiler)),
                Err(message) => messages.push(message),
            }
        }
        // Show the shortest message. It probably comes from the dialect that the source was written
        // in.
        let message = messages.into_iter().min_by_key(String::len).unwrap_or_default();
        Err(NoVerdict::DoesNotCompile(source.bad_encoding.unwrap_or_default() + &message))
    }

    fn of(source: SourceToBuild, dialect: &'static str, compiler: &Run) -> Self {
        let mut program = source.program(&source.language.run, "solution", "");
        if program.words[0] == "PRINTED" {
            program.words[0] = compiler.stdout.trim().into();
        }
        let mut warnings = Vec::new();
        if source.language.sanitizers.is_some() {
            let found = defect::warnings(&compiler.stderr, source.sources());
            warnings.extend(found.into_iter().map(|warning| source.placed(warning)));
        }
        Self { source: Arc::new(source), program, dialect, warnings }
    }
}

impl Runner for BuiltProgram {
    fn run(
        &self,
        input: &str,
        mut allowance: RunLimits,
        cancelled: CancelCheck,
    ) -> Result<Run, NoVerdict> {
        let mut program = self.program.clone();
        let language = self.source.language;
        if let Some(flag) = &language.memory_flag {
            program
                .words
                .insert(1, flag.replace("MEMORY", &allowance.megabytes.to_string()).into());
        }
        allowance.megabytes += language.runtime_megabytes;
        // Each run has its own folder, so that parallel runs do not share any files.
        let folder =
            tempfile::tempdir_in(&self.source.folder).map_err(NoVerdict::temp_dir_failed)?;
        program.folder = Some(folder.path().to_owned());

        let mut run = program.run(input, allowance, cancelled)?;
        run.megabytes = run.megabytes.saturating_sub(language.runtime_megabytes);
        if language.out_of_memory.as_ref().is_some_and(|words| run.stderr.contains(words)) {
            run.ending = RunEnding::OutOfMemory;
        }
        if let Some((_, cause)) =
            language.bad_setups.iter().find(|(sign, _)| run.stderr.contains(*sign))
        {
            return Err(NoVerdict::CannotRun(cause.clone()));
        }
        let SourceToBuild { absolute, copy, path, .. } = &*self.source;
        let name =
            |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let found = defect::from_sanitizer(&run.stderr, absolute);
        let found = found.or_else(|| defect::from_traceback(&run.stderr, absolute, &name(copy)));
        run.defect = found.map(|defect| self.source.placed(defect));
        // A stack trace may name our copy of the source, so replace that with the user's file name.
        let stderr = run.stderr.replace(&format!("({}:", name(copy)), &format!("({}:", name(path)));
        run.stderr = self.source.with_short_names(&stderr);
        Ok(run)
    }

    fn can_run_side_by_side(&self) -> bool {
        true
    }

    fn warnings(&self) -> Vec<SourceDefect> {
        self.warnings.clone()
    }

    fn has_sanitizers(&self) -> bool {
        self.source.language.sanitizers.is_some()
    }

    fn with_sanitizers(&self, cancelled: CancelCheck) -> Option<Box<dyn Runner>> {
        let source = Arc::clone(&self.source);
        let flags = format!("{} {}", self.dialect, source.language.sanitizers.as_ref()?);
        source.compile("sanitized", &flags, cancelled).ok()?.ok()?;
        let program = source.program(&source.language.run, "sanitized", "");
        Some(Box::new(Self { source, program, dialect: self.dialect, warnings: Vec::new() }))
    }
}
