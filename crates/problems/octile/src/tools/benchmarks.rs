//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{Group, SHORT_MOVES, Scale};
use gridbench_definition::targets::{Figure, Target};

pub(super) const GROUPS: &[Group] = &[
    Group::new(32, Scale::Judge, "the smallest multi-agent benchmarks")
        .only(&["maze", "rooms"])
        .pool(16, 1),
    Group::new(128, Scale::Medium, "few enough pairs for every variant")
        .only(&["open", "noise", "caves", "maze", "rooms", "streets"])
        .flags(&[("pairs", "30")], ",30"),
    Group::on_map_files("a scenario's 1,000 pairs").flags(&[("pairs", "1000")], ""),
    Group::new(256, Scale::Large, SHORT_MOVES)
        .only(&["rooms", "streets"])
        .flags(&[("pairs", "5000"), ("walk", "60")], ",short"),
    Group::on_map_files(SHORT_MOVES).flags(&[("pairs", "5000"), ("walk", "60")], ",short"),
];

const MAPS: &str = "octile/[^,]*/map";

pub(super) const TARGETS: &[Target] = &[
    Target::new("octile-jumps", "octile/.*/(32|128)", Figure::SpeedUpOver("bitset"))
        .about("octile 32 and 128: tuned over jump point search on words")
        .mean(1.0),
    Target::new("octile-maps", MAPS, Figure::SpeedUpOverPeers)
        .about("octile, Moving AI maps, 1,000 pairs: tuned over the fastest peer")
        .mean(100.0)
        .each(5.0),
    Target::new("octile-frames-short", MAPS, Figure::SpeedUp("frame-short", "astar-short"))
        .about("eight ways: a frame of edits and a short path, over a plain A*")
        .mean(2.0),
    Target::new("octile-frames-one", MAPS, Figure::SpeedUp("frame-one", "astar-one"))
        .about("eight ways: a frame of edits and one path anywhere, over a plain A*")
        .mean(25.0),
    Target::new("octile-frames-16", MAPS, Figure::SpeedUp("frame-16", "astar-16"))
        .about("eight ways: a frame of edits and 16 paths anywhere, over a plain A*")
        .mean(50.0),
    Target::new(
        "octile-frames-growth",
        "octile/rooms,30/128",
        Figure::TimeOver("frame-4096", "frame-256"),
    )
    .about("eight ways: a frame of edits and a short path at side 4096, over one at 256")
    .each(2.0),
    Target::new("octile-prepared-pair", MAPS, Figure::SpeedUp("prepared-pair", "astar-pair"))
        .about("eight ways: a distance on a prepared map, over a plain A*")
        .mean(500.0)
        .each(20.0),
    Target::new("octile-prepared-path", MAPS, Figure::SpeedUp("prepared-path", "astar-pair"))
        .about("eight ways: a path on a prepared map, over a plain A*")
        .mean(250.0)
        .each(10.0),
    Target::new("octile-prepare", MAPS, Figure::TimeOver("prepare", "astar-pair"))
        .about("eight ways: preparing a map, in plain A* searches")
        .mean(5.0),
    Target::new("octile-choice", "octile/(.*/map|.*,short/.*)", Figure::OverAnyOther)
        .about("octile, real maps and short moves: tuned's time over the best other way")
        .each(2.5),
    Target::new("octile-methods", "octile/.*/(32|128)", Figure::OverReduced)
        .about("octile 32 and 128: tuned's time over its best without one method")
        .each(2.0),
];
