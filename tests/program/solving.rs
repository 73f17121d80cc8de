//! Tests of the subcommands `lock`, `chain`, `gen`, `completions` and `man`.

use crate::{SAMPLE, answer, run, run_in};

#[test]
fn the_judges_and_their_siblings_get_their_answers() {
    let luggage = "6\n1234 2345\n1234 0123\n1234 2267\n1234 3401\n1234 1344\n1234 2468\n";
    let cases = [
        ("", "9\n123456789\n567412490\n", "5\n"),
        (" --clicks 1", "111111 222222\n896521 183995\n", "2\n12\n"),
        (" --span 1 --clicks 1", "5\n82195\n64723\n", "13\n"),
        (" --span 4 --clicks 1", luggage, "1\n1\n4\n5\n1\n4\n"),
    ];
    for (flags, input, expected) in cases {
        for solver in ["table", "dijkstra"] {
            assert_eq!(answer(&format!("lock --solver {solver}{flags}"), input), expected);
        }
    }
    assert_eq!(answer("chain", SAMPLE), "1 1 1 2 3 1\n");
}

#[test]
fn json_claims_optimal_only_where_it_is_proved() {
    let is_optimal = |arguments, input| {
        serde_json::from_str::<serde_json::Value>(&answer(arguments, input)).unwrap()["optimal"]
            .as_bool()
            .unwrap()
    };
    assert!(
        is_optimal("lock --json --solver dijkstra", "0 1")
            && !is_optimal("lock --json --solver greedy", "0 1")
    );
    assert!(
        is_optimal("chain --json --layout compact", SAMPLE)
            && is_optimal("chain --json --layout repair", SAMPLE)
    );
    assert!(!is_optimal("chain --json", "1 1 0"));
}

#[test]
fn input_as_windows_saves_it_reads_like_clean_input() {
    let utf16 = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    assert_eq!(answer("chain", utf16(SAMPLE)), "1 1 1 2 3 1\n");
    assert_eq!(answer("lock", utf16("3\n555\n737\n")), "3\n");
    assert_eq!(answer("lock", utf16(include_str!("../cases/version-1.toml"))), "2\n");
    let titled = run("lock", "Sample Input 1\n3\n555\n737\n");
    assert_eq!(
        (titled.stdout.as_str(), titled.stderr.as_str()),
        ("3\n", "lockchain: stdin: skipped the title line \"Sample Input 1\"\n")
    );
}

#[test]
fn bad_input_and_bad_calls_exit_2_with_a_cause_and_no_answer() {
    let too_long = format!("0 1\n{0} {0}", "0".repeat(50_001));
    let cases = [
        ("lock", "1 1\n2 x", "stdin: line 2, column 3: 'x' is not a digit"),
        ("lock --base 5", "0 7", "base 5 has no digit 7"),
        ("lock --span 5", "0 1", "--span"),
        ("lock --solver dijkstra", &too_long, "at most 50,000 discs"),
        ("lock missing.txt", "", "missing.txt: "),
        ("lock \x1b[2J", "", "\\u{1b}[2J"),
        ("chain", "2\n4 1\n", "the count says 2 edges, but the input has 1"),
        ("gen chain --size 1000001", "", "1 to 1,000,000"),
        ("gen lock --shape spiral", "", "the shapes are random, open"),
        ("--lock 12 3", "", "--lock: the current row has 2 digits but the target has 1"),
        ("--chain 4X", "", "--chain: line 1, column 2"),
        ("-", "version = 4", "version 4"),
        ("", "", "needs a terminal; in a script or a pipe use `lockchain lock`"),
    ];
    for (arguments, input, cause) in cases {
        let outcome = run(arguments, input);
        assert!(
            outcome.code == 2 && outcome.stdout.is_empty() && outcome.stderr.contains(cause),
            "{arguments}: {outcome:?}"
        );
    }
}

#[test]
fn a_chain_too_large_to_print_points_to_svg() {
    let folder = tempfile::tempdir().unwrap();
    let outcome =
        run_in(folder.path(), "chain --layout repair --draw --svg out.svg", "1000000000L 5");
    assert!(outcome.stdout == "1000000000 5\n" && outcome.stderr.contains("--svg"), "{outcome:?}");
    assert!(
        std::fs::read_to_string(folder.path().join("out.svg")).unwrap().contains("typed: simple")
    );
}

#[test]
fn a_seed_gives_the_same_input_for_good() {
    let inputs = [
        "lock --size 12",
        "lock --size 12 --base 3",
        "chain --size 4",
        "chain --size 4 --shape long",
    ]
    .map(|what| answer(&format!("gen {what} --seed 7"), ""));
    insta::assert_snapshot!(inputs.concat());
}

#[test]
fn every_shape_is_valid_input_at_any_size() {
    let shapes = [
        ("lock", "random open wrap-around hardest"),
        ("chain", "random long spiral double-spiral staircase serpentine dragon"),
    ];
    for (puzzle, shapes) in shapes {
        for (shape, size) in shapes.split(' ').flat_map(|shape| [(shape, 1), (shape, 77)]) {
            let input = answer(&format!("gen {puzzle} --shape {shape} --size {size} --seed 1"), "");
            assert!(input.starts_with(&format!("{size}\n")) && input.ends_with('\n'));
            assert_eq!(
                answer(puzzle, input).split(' ').count(),
                if puzzle == "lock" { 1 } else { size }
            );
        }
    }
}

#[test]
fn the_manuals_cover_the_subcommands() {
    for manual in
        ["man", "completions bash", "completions fish"].map(|arguments| answer(arguments, ""))
    {
        assert!(["kattis", "timeout", "solver", "shape"].iter().all(|flag| manual.contains(flag)));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let here = ".".as_ref();
    let cut = crate::shell(
        here,
        "{ lockchain gen chain --size 200000 --seed 1; echo exit $? >&2; } | head -n 1",
    );
    assert_eq!((cut.stdout.as_str(), cut.stderr.as_str()), ("200000\n", "exit 0\n"));
    for command in [
        "echo 0 1 | lockchain lock",
        "echo LL | lockchain chain --json",
        "lockchain man",
        "lockchain completions zsh",
    ] {
        let full = crate::shell(here, &format!("{command} > /dev/full"));
        assert!(full.code == 2 && full.stderr.contains("cannot write"), "{full:?}");
    }
    let endless = crate::shell(here, "yes 1 | lockchain lock");
    assert!(endless.code == 2 && endless.stderr.contains("limit of 100 MB"), "{endless:?}");
}

#[cfg(unix)]
#[test]
fn a_picture_sent_to_stdout_by_name_leaves_the_rest_of_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let script = "{ echo before; echo 0 1 | lockchain lock --svg /dev/stdout; } > f; cat f";
    let written = crate::shell(folder.path(), script).stdout;
    assert!(written.starts_with("before\n<") && written.ends_with("</svg>\n1\n"), "{written}");
}

#[test]
fn no_flag_writes_over_a_file_that_the_command_reads() {
    let folder = tempfile::tempdir().unwrap();
    for (text, call) in [
        ("555 464", "lock in.py --svg ./in.py"),
        ("4L 5", "chain in.py --svg in.py"),
        ("print(1)", "stress lock --save in.py in.py"),
        ("print(1)", "stress lock --save in.py -- python3 in.py"),
    ] {
        std::fs::write(folder.path().join("in.py"), text).unwrap();
        let run = crate::run_in(folder.path(), call, "");
        assert!(run.code == 2 && run.stderr.contains("is not overwritten"), "{run:?}");
        assert_eq!(std::fs::read_to_string(folder.path().join("in.py")).unwrap(), text);
    }
}

#[cfg(unix)]
#[test]
fn a_package_that_cannot_be_written_leaves_no_file_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let write = "lockchain gen chain --size 5 --seed 1 --package p";
    let script = format!("mkdir p; touch p/data; ! {write} && rm p/data && {write}");
    let run = crate::shell(folder.path(), &script);
    assert!(run.code == 0 && run.stderr.contains("p/data"), "{run:?}");
}

#[test]
fn repeats_that_are_nested_or_piled_up_past_reason_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let nested = format!("{}L{}", "(".repeat(100_000), ")*1".repeat(100_000));
    let piled = format!("version = 2\n{}", "[[page]]\nchain.edges = 'L*99999'\n".repeat(1001));
    for (text, reason) in
        [(nested, "nested too deeply"), (piled, "with page 101, repeats add over")]
    {
        std::fs::write(folder.path().join("in"), text).unwrap();
        let run = crate::run_in(folder.path(), "chain in", "");
        assert!(run.code == 2 && run.stderr.contains(reason), "{run:?}");
    }
}
