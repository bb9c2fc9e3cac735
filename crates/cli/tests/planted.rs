//! Commands on a user's own variants and problems, with faults planted in them.
//!
//! A `Workbench` takes over its process, so this program runs itself: with `FAULT` set, it is the
//! user's. Its cases run side by side, since each hang is a wait of ten seconds.

use std::process::{Command, ExitCode};
use std::{env, fmt, fs, thread};

use gridbench::{Decimal, Definition, ParseError, Problem, Reader, Size, Treasure, Workbench};

/// Rows of dots, with no header. The answer is the length of the diagonal.
struct Sheet(Size);

impl fmt::Display for Sheet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if has("unreadable") { "?" } else { "." };
        (0..self.0.rows()).try_for_each(|_| writeln!(out, "{}", dot.repeat(self.0.cols() as usize)))
    }
}

fn read(text: &mut Reader<'_>) -> Result<Sheet, ParseError> {
    let (mut rows, mut cells) = (0, 0);
    while !text.is_at_end()? {
        while !text.is_at_line_end()? {
            cells += text.letter(".").map(|_| 1)?;
            // Asking must not move the reader to the next line.
            text.is_at_end()?;
        }
        rows += text.end_line().map(|()| 1)?;
    }
    Size::new(rows, cells / rows.max(1)).map(Sheet).map_err(|cause| text.error(cause))
}

fn has(fault: &str) -> bool {
    env::var("FAULT").is_ok_and(|it| it == fault)
}

fn hang_if(condition: bool) {
    if condition {
        loop {
            thread::park();
        }
    }
}

fn users_program() -> ExitCode {
    let sides = |sheet: &Sheet| (f64::from(sheet.0.rows()), f64::from(sheet.0.cols()));
    let sheet = Definition::new("sheet", read, |it| it.0, |draft| Ok(Sheet(draft.map().size())))
        .about("The diagonal of a sheet")
        .variant("naive", move |it| {
            let (rows, cols) = sides(it);
            hang_if(has("oracle hangs"));
            assert!(!has("oracle panics") || rows < 5.0);
            Decimal::<3>((rows * rows + cols * cols).sqrt())
        })
        .variant("quick", move |it| {
            let (rows, cols) = sides(it);
            assert!(!has("panics"));
            // The last cell is off the map.
            gridbench::report_search(it.0.positions().chain([gridbench::Pos::new(99, 99)]));
            hang_if(has("tall hangs") && rows > cols);
            Decimal::<3>(rows.hypot(cols) + if has("wrong") { 0.002 } else { 0.0 })
        });
    let mine = |map: &Treasure| {
        let cells = map.grid().size().cells();
        if has("16 bits") {
            let numbers = map.grid().open_cells().map(|pos| map.grid().size().index(pos));
            numbers.for_each(|number| _ = u16::try_from(number).expect("a cell number"));
            // A cost that grows with the size alone, so that its estimate rules the large maps out.
            thread::sleep(std::time::Duration::from_nanos(if map.grid().open_count() > 2000 {
                60_000_000
            } else {
                0
            }));
        } else {
            hang_if(cells > 10_000);
        }
        map.solve()
    };
    Workbench::new().problem(sheet).variant("mine", mine).run()
}

/// The fault, the command, its status, and what it must print. The folder holds two inputs.
const CASES: &[(&str, &str, i32, &str)] = &[
    ("", "list sheet", 0, "sheet: The diagonal of a sheet\n"),
    ("", "solve sheet tall.in", 0, "2.236\n"),
    ("", "solve sheet tall.in --json", 0, "\"answer\":2.236}"),
    ("", "check sheet tall.in", 0, "sheet: ok"),
    ("", "check sheet tall.in -- echo 2.24", 0, "sheet: ok"),
    ("", "check sheet tall.in -- echo 2.23", 1, "The answer is 2.236, and the program gives 2.23"),
    ("", "check sheet tall.in -- echo 2", 1, "wrong answer"),
    ("", "gen sheet --out made", 0, "inputs with answers in made: 1"),
    (
        "wrong",
        "check sheet tall.in",
        1,
        "quick is wrong: it gives 2.238, where the reference, naive,",
    ),
    ("wrong", "gen sheet --out made", 1, "sheet-000 is not written"),
    ("unreadable", "gen sheet --out made", 2, "parser refuses what its generator gives"),
    ("unreadable", "gen sheet", 2, "parser refuses what its generator gives"),
    // The request by which `count` and `diff` get a build's answers.
    ("", "probe plan counts sheet/open/32/quick", 0, r#""wrong":{},"unchecked":[]"#),
    ("wrong", "probe plan counts sheet/open/32/quick", 0, r#""wrong":{"sheet/open/32/quick""#),
    ("", "probe plan counts treasure/border/128/mine", 1, "treasure/mine does not end in"),
    ("16 bits", "check treasure --variants mine", 1, "a 300x300 map that is open only in its"),
    ("panics", "compare sheet tall.in --variants quick", 1, "WRONG: quick panics"),
    ("panics", "probe plan counts sheet/open/32/quick", 1, "quick panics"),
    ("", "sheet/open/32/quick --test --bench", 0, "Success"),
    ("", "no-such-case --test --bench", 2, "no benchmark matches"),
    ("", "no-such-case --bench", 2, "no benchmark matches"),
    ("", "treasure/caves/1024/naive --list --bench", 0, "treasure/caves/1024/naive: benchmark"),
    ("wrong", "sheet/open/32/quick --test --bench", 1, "quick gives"),
    ("", "solve sheet tall.in --explain", 0, "work: 1 search and 3 cells in "),
    ("", "solve sheet tall.in --explain --variant naive", 0, "the work of naive is not known"),
    ("", "compare sheet tall.in --variants naive --json", 0, r#""work": null"#),
    ("", "draw sheet tall.in --variants naive,quick --svg a.svg --animate", 0, "1 visit"),
    (
        "wrong",
        "draw sheet tall.in --variants quick",
        1,
        "quick gives 2.238, and the answer is 2.236",
    ),
    ("", "sheet/open/32/[nq] --bench", 0, "sheet: 1 case\n  variant "),
    ("", "sheet/open/32/[nq] --baseline-lenient old --bench", 0, "at worst  change\n"),
    ("wrong", "profile sheet tall.in", 1, "2.238"),
    ("oracle panics", "stress sheet --variant quick --time 0.1", 2, "the reference solver panics"),
    ("oracle hangs", "check sheet tall.in", 1, "naive does not end in 10 s"),
    ("", "check treasure wide.in --variants mine", 1, "mine does not end"),
    ("tall hangs", "check sheet", 1, "quick does not end in 10 s"),
    ("tall hangs", "compare sheet tall.in", 1, "quick does not end in 10 s on this 2x1 input"),
    ("tall hangs", "gen sheet --size 2x1 --out made", 1, "sheet: FAILED (time-out)"),
    (
        "",
        "stress treasure --variant mine --size 101 --threads 1",
        1,
        "Saved as treasure-failure-1.in",
    ),
];

fn run(&(fault, words, status, part): &(&str, &str, i32, &str)) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tall.in"), ". \r\n\r\n.").unwrap();
    fs::write(folder.path().join("wide.in"), "LW".repeat(6000)).unwrap();
    let mut command = Command::new(env::current_exe().unwrap());
    command.env("CRITERION_HOME", folder.path().join("criterion"));
    command.envs([("GRIDBENCH_CHECK", "1"), ("GRIDBENCH_SLOW", "count")]);
    let output = command.args(words.split(' ')).env("FAULT", fault).current_dir(&folder).output();
    let output = output.unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{fault}: {words}\n{printed}");
    assert!(printed.contains(part), "{fault}: {words}\nlacks {part:?}:\n{printed}");
    assert_eq!(folder.path().join("made").exists(), status == 0 && words.contains("made"));
}

fn main() -> ExitCode {
    if env::var_os("FAULT").is_some() {
        return users_program();
    }
    // `cargo test FILTER` is for other tests, and `echo` is no program on Windows.
    if cfg!(unix) && env::args().skip(1).all(|it| it.starts_with('-') && it != "--ignored") {
        thread::scope(|scope| CASES.iter().for_each(|case| drop(scope.spawn(|| run(case)))));
    }
    ExitCode::SUCCESS
}
