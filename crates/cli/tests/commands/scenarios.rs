//! Published scenarios, in every command that takes one.

use crate::common::Folder;

const MARSH: &str = "type octile\nheight 3\nwidth 3\nmap\n.@W\n.TW\n...\n";

/// A line for each pair, which is given as its four coordinates.
fn scenario(map: &str, pairs: &[&str]) -> String {
    let lines = pairs.iter().map(|pair| format!("0 {map} 3 3 {pair} 1.0\n"));
    format!("version 1\n{}", lines.collect::<String>())
}

#[test]
fn pairs_that_end_on_a_wall_are_left_out_and_keep_their_places() {
    let pairs =
        scenario("m.map", &["2 0 2 1", "0 0 2 2", "0 0 1 1", "0 1 0 0", "1 0 0 0", "0 0 0 0"]);
    let folder = Folder::with(&[("m.map", MARSH), ("a.scen", &pairs), ("a.out", "-1 4 -1 1 -1 0")]);
    let note = "left out: 3 of 6, the first on line 2\n";
    for (command, part) in [
        ("solve routes a.scen", "-1\n4\n-1\n1\n-1\n0\nnote"),
        ("solve routes a.scen --json", r#"[-1,4,-1,1,-1,0],"paths":[null,[[1,1],[2,1],[3,1],"#),
        ("solve routes a.scen --json", ",null,[[2,1],[1,1]],null,[[1,1]]]"),
        ("draw routes a.scen", "pair 4"),
        ("check routes a.scen", "answer file: 1 of 1"),
        ("check routes a.scen -- gridbench solve routes", "1 of 1 agree"),
        ("compare routes --all-samples a.scen --variants tuned", "tuned"),
    ] {
        let printed = folder.run(&format!("gridbench {command}"), 0, &[part]);
        assert_eq!(printed.matches(note).count(), 1, "{printed}");
    }
    folder.write("a.out", "-1 4 -1 7 -1 0");
    folder.run("gridbench check routes a.scen", 1, &["1 for pair 4, from (2,1) to (1,1)"]);
}

#[test]
fn mostly_walls_are_refused() {
    let pairs = scenario("m.map", &["1 0 0 0", "0 0 0 1", "2 1 0 0"]);
    let folder = Folder::with(&[("m.map", MARSH), ("a.scen", &pairs)]);
    for command in ["solve routes a.scen", "draw routes a.scen", "check routes a.scen -- true"] {
        folder.run(
            &format!("gridbench {command}"),
            2,
            &["line 2", "2 of 3", "x and y may be swapped"],
        );
    }
}

#[test]
fn a_scenario_may_lack_the_size_or_the_extension_and_name_a_map_that_cannot_be_read() {
    let folder = Folder::with(&[("maps/small/m.map", "type x\n66\n"), ("maps/big/m.map", MARSH)]);
    let of = |map| scenario(map, &["0 0 2 2"]);
    for text in [of("maps/small/m.map"), of("m"), of("m.map").replace("3 3", "0 0")] {
        folder.write("scenarios/big/a.scen", text);
        assert_eq!(folder.run("gridbench solve routes scenarios/big/a.scen", 0, &[]), "4\n");
    }
}

#[test]
fn every_unknown_form_gets_one_refusal() {
    let folder = Folder::with(&[("m.map", MARSH)]);
    for text in
        ["# two robots\n2\n0\n4\n", "-1,-1,42\n", "map_file=m.map\nagents=2\n", "0\nGrid:\n3,5\n"]
    {
        folder.write("a.txt", text);
        for command in ["routes", "routes --map m.map", "treasure"] {
            let parts = ["no form that gridbench reads", "Moving AI"];
            folder.run(&format!("gridbench solve {command} a.txt"), 2, &parts);
        }
    }
}

#[test]
fn the_map_of_the_right_size_is_found_from_any_folder() {
    let folder = Folder::with(&[
        ("maps/game/m.map", "1 1\n.\n"),
        ("maps/game512/m.map", MARSH),
        ("scenarios/game512/a.scen", &scenario("maps/game/m.map", &["0 0 2 2"])),
    ]);
    for (from, file) in
        [(".", "scenarios/game512/"), ("scenarios/game512", ""), ("maps", "../scenarios/game512/")]
    {
        assert_eq!(
            folder.run(&format!("cd {from}; gridbench solve routes {file}a.scen"), 0, &[]),
            "4\n"
        );
    }
}

#[test]
fn agents_may_have_a_file_of_their_own() {
    let (agents, cells) = ("2\n0,0,2,2,\n0,0,0,1,\n", "2\n0\n8\n");
    let folder = Folder::with(&[("m.map", MARSH), ("a.agents", agents), ("b.agents", cells)]);
    folder.run("gridbench solve routes a.agents --map m.map", 0, &["4\n-1\n", "1 of 2"]);
    folder.run("gridbench solve routes a.agents", 2, &["with --map"]);
    folder.run("gridbench solve routes b.agents --map m.map", 2, &["no form that gridbench reads"]);
}

#[test]
fn eight_way_answers_are_held_to_the_lengths_of_a_scenario() {
    let lines = |length| {
        format!(
            "version 1\n0 m.map 3 3 2 0 0 0 0\n0 m.map 3 3 0 0 2 2 {length}\n0 m.map 3 3 0 0 0 1 1\n"
        )
    };
    let folder = Folder::with(&[("m.map", &MARSH.replace('T', "."))]);
    for length in ["3.41", "3.41421", "3.41421356"] {
        folder.write("a.scen", lines(length));
        folder.run("gridbench check octile a.scen", 0, &["answer file: 1 of 1"]);
    }
    folder.run("gridbench solve octile a.scen", 0, &["-1\n3.41421356\n1.00000000\n"]);
    folder.run("gridbench solve octile a.scen --json", 0, &["[-1,3.41421356,1"]);
    folder.run("gridbench check octile a.scen -- gridbench solve octile", 0, &["1 of 1 agree"]);
    folder.run("gridbench check octile a.scen -- gridbench solve routes", 1, &["4 for pair 2"]);
    // The second is the length of the path that cuts a corner.
    for length in ["3.40", "2.82843"] {
        folder.write("a.scen", lines(length));
        let fault = format!("a.scen: the file is at fault: it states {length} for pair 2");
        for command in ["check octile a.scen", "check octile a.scen -- gridbench solve octile"] {
            folder.run(&format!("gridbench {command}"), 2, &[&fault, "naive, gives 3.41421356"]);
        }
    }
}
