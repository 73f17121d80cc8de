//! Real solutions, built by real compilers. A test says so where its compiler is missing.

use std::fs;
use std::io::Write;

use crate::{Outcome, shell};

const LOCK_CPP: &str = include_str!("../solutions/lock.cpp");
const GCC_EXTRAS: &str =
    "static_assert(__gcd(-4, 0) == -4 && std::__gcd(4, 6) == 2 && __lg(9) == 3);
    valarray<int> a; forward_list<int> b; regex c(PRId64); span<int> d;";
const CHAIN_PY: &str = include_str!("../solutions/chain.py");
const CHAIN_JAVA: &str = include_str!("../solutions/Chain.java");
/// `자물쇠`, in the encoding that Korean Windows saves.
const CP949: &[u8] = b"\xc0\xda\xb9\xb0\xbc\xe8";

fn has(program: &str) -> bool {
    let has = shell(".".as_ref(), &format!("command -v {program}")).code == 0;
    if !has {
        // Straight to stderr, since the test harness hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: a test that needs {program}");
    }
    has
}

fn stress(arguments: &str, name: &str, source: impl AsRef<[u8]>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let outcome = shell(folder.path(), &format!("lockchain stress {arguments} --seed 1 {name}"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{outcome:?}");
    outcome
}

#[track_caller]
fn passes(outcome: Outcome) -> String {
    assert!(outcome.code == 0 && outcome.stdout.starts_with("passed"), "{outcome:?}");
    outcome.stderr
}

#[track_caller]
fn changed(source: &str, from: &str, to: &str) -> String {
    assert!(source.contains(from), "{from}");
    source.replace(from, to)
}

/// Solves cf-540a, in C or in C++. It has no slow headers.
fn small_solution(before: &str, inside: &str) -> String {
    format!(
        "#include <stdio.h>
{before}
char from[1002], to[1002];
int main() {{
    int discs, moves = 0;
{inside}
    scanf(\"%d %s %s\", &discs, from, to);
    for (int disc = 0; disc < discs; disc++) {{
        int need = (to[disc] - from[disc] + 10) % 10;
        moves += need < 5 ? need : 10 - need;
    }}
    printf(\"%d\\n\", moves);
}}
"
    )
}

const SMALL: &str = "lock --judge cf-540a --runs 6";

#[test]
fn cpp_is_built_as_the_judge_builds_it_under_any_of_its_names() {
    if !has("g++") {
        return;
    }
    let local = "#if !defined(ONLINE_JUDGE) || !defined(BOJ)\nfreopen(\"input.txt\", \"r\", stdin);\n#endif";
    let only_17 = "#include <iostream>\nchar row[9];\nvoid read() { std::cin >> row + 1; }";
    let only_20 = "template <class T> concept Any = true;";
    for (name, source) in [
        ("Main.cc", small_solution("", local)),
        ("a.cxx", small_solution(only_17, "")),
        ("a.c++", small_solution(only_20, "")),
    ] {
        assert!(!passes(stress(SMALL, name, source)).contains("warning"), "{name}");
    }
}

#[test]
fn the_users_own_flags_reach_the_compiler() {
    if !has("gcc") {
        return;
    }
    let source = small_solution("typedef enum { false, true } bool;", "moves = START;");
    assert_eq!(stress(SMALL, "a.c", &source).code, 2);
    passes(stress(&format!("{SMALL} --compiler-flags '-DSTART=0 -O1'"), "a.c", &source));
}

#[test]
fn a_memory_error_beside_right_answers_is_a_warning_with_its_line() {
    if !has("g++") || !has_sanitizers() {
        return;
    }
    let source = changed(
        LOCK_CPP,
        "disc + 2 < discs ? need[disc + 2] : 0",
        "disc + 1 < discs ? need[disc + 2] * (disc + 2 < discs) : 0",
    );
    let stderr = passes(stress("lock --runs 10", "a.cpp", source));
    let warning = "warning: a.cpp:17: index 100 is outside an array of 100, whose first index is 0\n    int third";
    assert!(stderr.contains(warning), "{stderr}");
}

/// Finds out without lockchain whether g++ can build and run a program with sanitizers here.
fn has_sanitizers() -> bool {
    let folder = tempfile::tempdir().unwrap();
    let probe = "echo 'int main() {}' > a.cpp && g++ -fsanitize=address,undefined a.cpp && ASAN_OPTIONS=detect_leaks=0 ./a.out";
    let works = crate::shell(folder.path(), probe).code == 0;
    if !works {
        _ = writeln!(std::io::stderr(), "skipped: the sanitizers of g++ do not work here");
    }
    works
}

#[test]
fn a_crash_gets_its_line_and_a_warning_its_own() {
    if !has("gcc") {
        return;
    }
    let source = small_solution("int *volatile nowhere;", "int unset;\nmoves = *nowhere + unset;");
    let Outcome { code, stdout, .. } = stress(SMALL, "a.c", source);
    assert!(code == 1 && stdout.starts_with("crash") && stdout.contains("a.c:7: "), "{stdout}");

    let stderr =
        passes(stress(SMALL, "a.c", small_solution("", "if (moves > 9) printf(\"%s\", moves);")));
    assert!(stderr.contains("warning: a.c:6: the compiler warns: format"), "{stderr}");
}

#[test]
fn java_runs_in_a_package_with_any_layout_and_encoding_within_the_judges_time() {
    if !has("javac") {
        return;
    }
    let on_one_line = changed(
        CHAIN_JAVA,
        ";\n\npublic class Main",
        "; /* public class Old */ public class Chain",
    );
    let sources = [
        format!("\u{feff}package boj;\n{on_one_line}").into_bytes(),
        [
            b"// ",
            CP949,
            b"\n// public class Old {\n",
            changed(CHAIN_JAVA, "public class", "  public class").as_bytes(),
        ]
        .concat(),
    ];
    for source in sources {
        assert!(
            passes(stress("chain --judge boj --runs 2", "my-solution.java", source))
                .contains("of the 2 s allowed\n")
        );
    }
    let crash =
        stress("chain --max-size 2", "mine.java", changed(CHAIN_JAVA, " + 4) % 4", ") % 4"));
    assert!(crash.stdout.contains("at Main.main(mine.java:12)"), "{crash:?}");

    let greedy = changed(CHAIN_JAVA, "new int[4], end", "new int[50_000_000], end");
    let outcome = stress("chain --memory 128 --runs 1 --max-size 1", "Main.java", greedy);
    assert!(outcome.stdout.starts_with("over the memory limit of 128 MB"), "{outcome:?}");
}

#[test]
fn a_java_that_is_older_than_its_compiler_is_no_fault_of_the_program() {
    if !has("javac") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.java"), CHAIN_JAVA).unwrap();
    let old_java =
        "#!/bin/sh\necho 'Exception: java.lang.UnsupportedClassVersionError' >&2; exit 1";
    fs::write(folder.path().join("java"), old_java).unwrap();
    let outcome =
        shell(folder.path(), "chmod +x java; PATH=$PWD:$PATH lockchain stress chain Main.java");
    assert!(outcome.code == 2 && outcome.stderr.contains("older than javac"), "{outcome:?}");
}

#[test]
fn python_passes_or_names_its_encoding_and_its_traceback_names_its_file() {
    if !has("python3") {
        return;
    }
    let declared = [b"# coding: cp949\n# ", CP949, b"\n", CHAIN_PY.as_bytes()].concat();
    passes(stress("chain --runs 2", "a.py", declared));
    let in_comment =
        stress("chain --runs 2", "a.py", [b"# ", CP949, b"\n", CHAIN_PY.as_bytes()].concat());
    assert!(
        in_comment.code == 0 || in_comment.stderr.contains("save the file as UTF-8"),
        "{in_comment:?}"
    );
    let in_string = stress("chain --runs 2", "a.py", [b"name = '", CP949, b"'\n"].concat());
    assert!(
        in_string.code == 2
            && in_string.stderr.contains("a.py: line 1, column 9: this is not UTF-8"),
        "{in_string:?}"
    );

    let crash = stress("chain --max-size 1", "a.py", "import sys\nprint([][0])\n");
    assert!(
        crash.stdout.contains("File \"a.py\", line 2") && crash.stdout.contains("print([][0])"),
        "{crash:?}"
    );
}

#[test]
fn python_imports_from_beside_it_last_and_a_threads_exception_is_a_crash() {
    if !has("python3") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("helper.py"), CHAIN_PY).unwrap();
    // These files must not be imported instead of the standard library's modules.
    for name in ["token.py", "enum.py"] {
        fs::write(folder.path().join(name), "raise SystemExit(3)").unwrap();
    }
    fs::write(folder.path().join("a.py"), "import re, helper").unwrap();
    passes(shell(folder.path(), "lockchain stress chain --runs 2 a.py"));

    let threaded = "import threading\nthreading.Thread(target=lambda: 1 / 0).start()";
    let outcome = stress("chain --runs 1 --max-size 1", "a.py", threaded);
    assert!(outcome.stdout.starts_with("crash: an exception in a thread"), "{outcome:?}");
}

/// Returns a program that uses this many megabytes, and then answers a chain of one edge.
fn touching(megabytes: &str) -> String {
    format!(
        "fn main() {{ for _ in 0..{megabytes} {{ std::hint::black_box(vec![1_u8; 1 << 20].leak()); }} println!(\"1\") }}"
    )
}

#[test]
fn memory_is_limited_by_the_judge_and_without_one() {
    let one_edge = "chain --runs 1 --max-size 1";
    passes(stress(one_edge, "a.rs", touching("200")));
    let outcome =
        stress("lock --judge boj --base 2 --runs 1 --max-size 1", "a.rs", touching("200"));
    assert!(outcome.stdout.starts_with("over the memory limit of 128 MB"), "{outcome:?}");
    let outcome = stress(&format!("{one_edge} --timeout 120"), "a.rs", touching("2048"));
    assert!(outcome.stdout.starts_with("over the memory limit of 1024 MB"), "{outcome:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_sanitizer_that_cannot_start_is_said_not_to_have_run() {
    if !has("gcc") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), small_solution("", "")).unwrap();
    let outcome =
        shell(folder.path(), &format!("ulimit -v 16000000; lockchain stress {SMALL} a.c"));
    assert!(passes(outcome).contains("memory errors were not checked"));
}

#[test]
fn gccs_own_header_is_there_under_a_library_that_lacks_it() {
    let has_libcxx = "echo '#include <vector>' | clang++ -stdlib=libc++ -fsyntax-only -x c++ -";
    if !has("clang++") || shell(".".as_ref(), has_libcxx).code != 0 && !has("libc++") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.cpp"),
        small_solution("#include <bits/stdc++.h>\nusing namespace std;", GCC_EXTRAS),
    )
    .unwrap();
    let as_on_a_mac = r#"printf '#!/bin/sh\nexec clang++ -stdlib=libc++ "$@"' > g++; chmod +x g++"#;
    passes(shell(
        folder.path(),
        &format!("{as_on_a_mac}; PATH=$PWD:$PATH lockchain stress {SMALL} a.cpp"),
    ));
}

/// Runs `stress` briefly, from another folder than the one with the `files`, of which the first is the solution.
fn from_elsewhere(environment: &str, files: &[(&str, &str)]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }
    let solution = files[0].0;
    shell(
        folder.path(),
        &format!("{environment} lockchain stress chain --max-size 1 --runs 1 {solution}"),
    )
}

#[test]
fn the_users_own_set_up_reaches_their_program() {
    if has("python3") {
        let files = [("src/a.py", "import mine; print(mine.ONE)"), ("lib/mine.py", "ONE = 1")];
        passes(from_elsewhere("PYTHONPATH=lib", &files));
    }
    if has("javac") {
        let main = "class A { public static void main(String[] words) { System.out.println(Helper.ONE); } }";
        let files =
            [("src/a.java", main), ("src/Helper.java", "class Helper { static int ONE = 1; }")];
        passes(from_elsewhere("JAVA_TOOL_OPTIONS=-XX:+UseG1GC", &files));
        let unfit = from_elsewhere("_JAVA_OPTIONS=-XX:+UseG1GC", &files);
        assert!(unfit.code == 2 && unfit.stderr.contains("java cannot start"), "{unfit:?}");
    }
}

#[test]
fn old_c_and_new_rust_build() {
    if has("gcc") {
        passes(from_elsewhere("", &[("a.c", "main() { puts(\"1\"); return 0; }")]));
    }
    let chained = "fn main() { if let Some(one) = Some(1) && one > 0 { println!(\"{one}\"); } }";
    passes(from_elsewhere("", &[("a.rs", chained)]));
}
