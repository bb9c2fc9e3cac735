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

pub(super) const TARGETS: &[Target] = &[
    Target::new("octile-jumps", "octile/.*/(32|128)", Figure::SpeedUpOver("bitset"))
        .about("octile 32 and 128: tuned over jump point search on words")
        .mean(1.0),
    Target::new("octile-maps", "octile/[^,]*/map", Figure::SpeedUpOverPeers)
        .about("octile, Moving AI maps, 1,000 pairs: tuned over the fastest peer")
        .mean(100.0)
        .each(5.0),
    Target::new("octile-choice", "octile/(.*/map|.*,short/.*)", Figure::OverAnyOther)
        .about("octile, real maps and short moves: tuned's time over the best other way")
        .each(2.5),
    Target::new("octile-methods", "octile/.*/(32|128)", Figure::OverReduced)
        .about("octile 32 and 128: tuned's time over its best without one method")
        .each(2.0),
];
