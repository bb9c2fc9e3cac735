//! A map as planners ship it, files that are no map, and input without end.

use std::io::{self, Read};

use gridbench_grid::text::read_map;

fn refusal(mut source: impl Read) -> String {
    read_map(&mut source).unwrap_err().to_string()
}

#[test]
fn every_form_gives_the_same_map() {
    let map = read_map(&mut &b"2 4\nLLLL\nLWWL\n"[..]).unwrap();
    for text in [
        "type octile\nheight 2\nwidth 4\nmap\nE..S\n.@TE\n",
        "type octile\nheight 2\nwidth 4\nmap\nS..E\n.WO.\n",
        "type octile\nheight 2\nwidth 4\nmap\ns..g\n.wo.\n",
        "type octile\nwidth 4\nheight 2\nmap\n....\n.@@.\n",
        "height 2\nwidth 4\nmap\n....\n.TT.\n",
        "type unknown\nheight 2\nwidth 4\nmap\n....\n.TT.\n",
        " \n.... \n \n.##. \n    \n",
        "WIDTH 4\r\nHEIGHT 2\r\nTYPE OCTILE\r\nMAP\r\n....\r\n.TT.",
        "2 4\n. . . .\n. @ @ .\n",
        "2 4\n. . . .\n. @ @ .\n2\n0 0 1 3\n1 0 0 3\n",
        "2,4\n....\n.@@.\n",
        "2 , 4\n....\n.##.\n",
        "2 4\nS..G\n.##.\n",
        "2 4\n....\ns##e\n",
        "2,4\n....\n.@@.\n1\n0,0,1,3,\n",
        "....\n.##.\n",
        "\n S..G\r\n .##.",
        "LLLL\nLWWL\n",
        ". . . .\n. @ T .\n",
        "2,4\nLLLL\nLWWL\n",
        "2,4\n3\n2\n5000\ne.re\nr@@e\n",
    ] {
        assert_eq!(read_map(&mut text.as_bytes()).as_ref(), Ok(&map), "{text}");
    }
    assert_eq!(read_map(&mut &b"1 2\n@.\n"[..]), read_map(&mut &b"1 2\nWL\n"[..]));
}

#[test]
fn a_doubtful_map_is_refused() {
    for (text, cause) in [
        // Beside `#`, `@` is often the player; beside `e`, `w` is often a workstation.
        ("1 3\n#.@\n", "line 2, column 3: expected '.' (land) or '#' (water)"),
        ("1 3\n@.#\n", "line 2, column 3"),
        ("height 1\nwidth 3\nmap\ne.w\n", "line 4, column 3"),
        ("height 1\nwidth 3\nmap\nw.e\n", "line 4, column 3"),
        ("height 1\nheight 3\nmap\n...\n", "line 2, column 1: expected `width`"),
        ("type octile\nwidth 3\nmap\n...\n", "expected `height`"),
        ("height 1\nwidth 3\n...\n", "expected `map`"),
        ("1,3\n7\n...\n", "three counts"),
        ("1 3\n7\n1\n1\n...\n", "line 2, column 1"),
        ("1 3\n.@.\n2\n0 0 0 2\n", "agent 2"),
        ("1 3\n.@.\n1 3\n.@.\n", "left over"),
        ("1,3,5\n...\n", "no form that gridbench reads"),
        // Beside `#`, `T` is often the target.
        ("S#T\n", "line 1, column 3"),
        ("...\n..\n", "row 2 is too short"),
        ("Level 1\n1 3\n...\n", "a map starts with"),
        ("####\n    \n####\n", "spaces are not cells"),
        ("#S##\n    \n##E#\n", "spaces are not cells"),
        ("3 4\n####\n    \n####\n", "spaces are not cells"),
        ("#####\n#   #\n# # #\n#####\n", "spaces are not cells"),
        ("#  #\n#  #\n", "spaces are not cells"),
        ("10 10\n", "row 1 of 10 is missing"),
        ("11 11\n...........\n", "row 2 of 11 is missing"),
    ] {
        let refusal = refusal(text.as_bytes());
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn another_kind_of_file_is_named() {
    for (start, kind) in [
        (&b"P2\n2 1\n255\n0 254\n"[..], "PGM"),
        (b"P5 2 1 255 \0\xFE", "PGM"),
        (b"PK\x03\x04\x14\0", "zip archive"),
        (b"\x1F\x8B\x08", "gzip"),
        (b"\x89PNG\r\n", "PNG"),
        (b"version 1\n0\ta.map\t2\t1\t0\t0\t1\t0\t1\n", "scenario"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"{\"mapFile\": \"a.map\"}", "JSON"),
        (b"[[0, 1], [0, 0]]", "JSON"),
        (b"\x93NUMPY\x01\0v\0{'descr'", "NumPy"),
        (b"agents:\n- goal: [2, 0]\n", "YAML"),
        (b"# A yard\n\nmap:\n  dimensions: [3, 3]\n", "YAML"),
        (b"height: 2\nwidth: 4\n", "YAML"),
        (b"resolution: 0.05\nimage: a.pgm\n", "YAML"),
        (b"GIF89a", "picture"),
        (b"0,1,1\n0,0,0\n", "either can mean a wall"),
        (b"1;0\r\n0;0\r\n", "either can mean a wall"),
        (b"1 1\n1 0\n", "either can mean a wall"),
        (b"110\n000\n", "either can mean a wall"),
        (b"2 3\n0 1 0\n0 0 0\n", "either can mean a wall"),
        (b"a,b\n0,1\n0,0\n", "either can mean a wall"),
        (b"0.0e+00 1.0e+00\n0.0e+00 0.0e+00\n", "either can mean a wall"),
        (b"height 1\nwidth 2\nmap\n01\n", "either can mean a wall"),
    ] {
        let refusal = refusal(start);
        assert!(refusal.contains(kind) && !refusal.contains("ROWS"), "{refusal}");
    }
}

#[test]
fn endless_blanks_and_digits_are_refused() {
    for start in ["", "2 2\n", "2 2\nLL", "1 1\nL\n", "height 2"] {
        for blank in [b'\n', b' '] {
            let refusal = refusal(start.as_bytes().chain(io::repeat(blank)));
            assert!(refusal.contains("limit of 16 MiB"), "{start:?}: {refusal}");
        }
    }
    for digit in [b'0', b'7'] {
        assert!(refusal(b"2 ".chain(io::repeat(digit))).contains("limit of 60 digits"));
    }
    let gap = || io::repeat(b'\n').take(1 << 24);
    read_map(&mut b"1 1".chain(gap()).chain(&b"L"[..]).chain(gap())).unwrap();
}
