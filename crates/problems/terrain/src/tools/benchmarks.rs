//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{Group, SHORT_MOVES, Scale};
use gridbench_definition::targets::{Figure, Target};

const GROWTH: &str = "time and memory, and the same at ten times the cells";
const OPEN: &[&str] = &["open"];
/// Every variant searches once for each pair, so more pairs would only take longer.
const PAIRS: (&str, &str) = ("pairs", "10");

pub(super) const GROUPS: &[Group] = &[
    Group::new(32, Scale::Judge, "hills on a roguelike's level")
        .only(&["rooms", "maze"])
        .flags(&[PAIRS], "")
        .pool(16, 1),
    Group::new(256, Scale::Large, "hills on open ground, in rooms, among rocks and in a maze")
        .only(&["open", "rooms", "noise", "maze"])
        .flags(&[PAIRS], "")
        .by_default(OPEN),
    Group::new(256, Scale::Large, "rough ground, where paths turn at every other step")
        .only(OPEN)
        .flags(&[PAIRS, ("costs", "noise"), ("moves", "eight")], ",noise,eight"),
    Group::new(256, Scale::Large, "roads, where cheap ways overtake the direct ones")
        .only(OPEN)
        .flags(&[PAIRS, ("costs", "roads")], ",roads"),
    Group::new(256, Scale::Large, "1 beside 255, where cheap ways wind")
        .only(OPEN)
        .flags(&[PAIRS, ("costs", "extremes")], ",extremes"),
    Group::new(400, Scale::Huge, GROWTH).only(&["rooms"]).flags(&[PAIRS], ""),
    Group::new(1265, Scale::Huge, GROWTH).only(&["rooms"]).flags(&[PAIRS], ""),
    Group::on_map_files("hills on the maps of games and cities").flags(&[("pairs", "4")], ""),
    Group::new(256, Scale::Large, SHORT_MOVES)
        .only(&["open", "rooms"])
        .flags(&[("pairs", "1000"), ("walk", "60")], ",short"),
];

pub(super) const TARGETS: &[Target] = &[
    Target::new("terrain-pruned", "terrain/.*/(32|256)", Figure::SpeedUpOver("pruned"))
        .about("terrain 32 and 256: tuned over pruned")
        .mean(2.0)
        .each(0.5),
    Target::new("terrain-peers", "terrain/.*/256", Figure::SpeedUpOverPeers)
        .about("terrain 256: tuned over the fastest peer")
        .mean(8.0)
        .each(2.0),
    Target::new("terrain-memory", "terrain/rooms/(400|1265)", Figure::BytesPerCell)
        .about("terrain 400 and 1265: tuned's peak heap, bytes a cell")
        .each(16.0),
    Target::new("terrain-choice", "terrain/(.*/map|.*,short/.*)", Figure::OverAnyOther)
        .about("terrain, real maps and short moves: tuned's time over the best other way")
        .each(2.5),
    Target::new("terrain-methods", "terrain/.*/(32|256)", Figure::OverReduced)
        .about("terrain 32 and 256: tuned's time over its best without one method")
        .each(2.0),
    Target::new(
        "terrain-factors",
        "terrain/open/256",
        Figure::TimeOver("factors-1000", "factors-5"),
    )
    .about("a terrain's field with factors of 1000 and 1414: its time over that with 5 and 7")
    .each(4.0),
    Target::new("terrain-closest", "terrain/open/256", Figure::TimeOver("closest", "same-end"))
        .about("a path toward a goal in a closed room: its time over a path to the same end")
        .each(20.0),
    Target::new("library-limit", "terrain/open/256", Figure::TimeOver("limit-4096", "limit-64"))
        .about("a terrain's field with a limit of 20: its time at side 4096 over that at 64")
        .each(2.0),
];
