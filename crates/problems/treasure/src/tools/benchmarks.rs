//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{AT_JUDGE_SIZE, AT_MEDIUM_SIZE, Group, Scale};
use gridbench_definition::targets::{Figure, Target};

/// Rings within rings, whose long paths all pass the doors on one line.
const NESTED: &str = "border:width=2,doors=3";

/// The answers at side 1024 where `bounded` takes from seconds to hours. `.ci/full` has
/// `diameter_proof`, which shares no code with `tuned`, confirm each.
pub(super) const LOOPS: &[(&str, u64)] = &[
    ("ring", 1792),
    ("folded", 262_400),
    ("folded:width=5", 52_075),
    ("corridors", 2046),
    ("corridors:count=100,width=3", 2046),
    ("diagonals", 2046),
    ("lattice", 2046),
    ("lattice:pitch=50", 2046),
    (NESTED, 2046),
];

pub(super) const GROUPS: &[Group] = &[
    Group::new(20, Scale::Judge, "small enough to count a search from every cell").pool(64, 1),
    Group::new(50, Scale::Judge, AT_JUDGE_SIZE).pool(16, 1),
    Group::new(50, Scale::Judge, "the judge's most work: one large island")
        .only(&["noise:land=80", "noise:land=85", "noise:land=90", "noise:land=95"])
        .pool(16, 1),
    Group::new(128, Scale::Medium, AT_MEDIUM_SIZE),
    Group::new(1024, Scale::Large, "too large to search from every cell")
        .by_default(&["caves", "maze"])
        .answers(LOOPS),
    Group::new(1024, Scale::Large, "land that barely joins up, among many islets")
        .only(&["noise:land=60"]),
    Group::new(1024, Scale::Large, "the 4096 map's family, within the caches")
        .only(&["noise:land=80"]),
    Group::new(1024, Scale::Large, "very many tiny islands").only(&["noise:land=35"]),
    Group::new(1024, Scale::Large, "loops whose corners leave no single shortest way around")
        .only(&["folded:width=5", "corridors:count=100,width=3", "lattice:pitch=50", NESTED])
        .answers(LOOPS),
    Group::new(1024, Scale::Large, "a ring too thin for blocks, with very long distances")
        .shape(3, 1 << 18)
        .only(&["border"])
        .answers(&[("border", 262_145)]),
    Group::new(4096, Scale::Huge, "memory, and time once the caches are outgrown")
        .only(&["open", "noise:land=80"]),
    Group::on_map_files("maps of games, cities and mazes that other people made"),
];

pub(super) const TARGETS: &[Target] = &[
    Target::new(
        "treasure-judge",
        r"treasure/(open|noise(:land=\d+)?)/50",
        Figure::SpeedUpOver("naive"),
    )
    .about("treasure 50, 75 to 100% land: tuned over naive")
    .mean(1000.0),
    Target::new("treasure-queue", "treasure/.*/(20|50)", Figure::SpeedUpOver("queue"))
        .about("treasure 20 and 50: tuned over queue")
        .each(1.0),
    Target::new("treasure-maps", "treasure/.*/map", Figure::SpeedUpOverPeers)
        .about("treasure, Moving AI maps: tuned over NetworKit")
        .mean(70.0)
        .each(15.0),
    Target::new("treasure-large", "treasure/.*/1024", Figure::SpeedUpOverPeers)
        .about("treasure 1024: tuned over NetworKit")
        .each(5.0),
    Target::new("treasure-threads", "treasure/.*/128", Figure::TwoThreads("parallel"))
        .about("treasure 128: parallel, two threads over one")
        .mean(1.6),
    Target::new("treasure-memory", r"treasure/.*/(4096|\d+x\d+)", Figure::BytesPerCell)
        .about("treasure, 4096 and thin: tuned's peak heap, bytes a cell")
        .each(12.0),
    Target::new("treasure-choice", "treasure/.*/map", Figure::OverAnyOther)
        .about("treasure, real maps: tuned's time over the best other way")
        .each(2.5),
    Target::new("treasure-methods", "treasure/.*/(20|50|128|map)", Figure::OverReduced)
        .about(
            "treasure 20 to 128, and Moving AI maps: tuned's time over its best without one method",
        )
        .each(2.0),
];
