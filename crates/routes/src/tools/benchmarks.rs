//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{Group, Scale};
use gridbench_definition::targets::{Figure, Target};

const FEW: &str = "too few pairs for an index to pay";

pub(super) const GROUPS: &[Group] = &[
    Group::new(32, Scale::Judge, "the smallest multi-agent benchmarks").pool(16, 1),
    Group::new(128, Scale::Medium, FEW)
        .only(&["noise", "maze", "rooms", "streets"])
        .flags(&[("pairs", "1")], ",1")
        .pool(8, 8),
    Group::new(128, Scale::Medium, FEW)
        .only(&["noise", "maze", "rooms", "streets"])
        .flags(&[("pairs", "30")], ",30"),
    Group::new(256, Scale::Large, "a scenario's 2,000 pairs, in each shape")
        .flags(&[("pairs", "2000")], "")
        .by_default(&["warehouse", "streets"]),
    Group::new(4096, Scale::Huge, "memory, with a million pairs")
        .only(&["caves", "rooms"])
        .flags(&[("pairs", "1000000")], ""),
    Group::on_map_files("a scenario's 2,000 pairs").flags(&[("pairs", "2000")], ""),
    Group::on_map_files("a planner's 200,000 pairs").flags(&[("pairs", "200000")], ",200000"),
];

pub(super) const TARGETS: &[Target] = &[
    Target::new("routes-queue", "routes/[^,]*/(32|256)", Figure::SpeedUpOver("queue"))
        .about("routes 32 and 256: tuned over queue")
        .each(1.0),
    Target::new("routes-peers", "routes/.*/256", Figure::SpeedUpOverPeers)
        .about("routes 256, 2,000 pairs: tuned over the fastest peer")
        .each(1.0),
    Target::new("routes-maps", "routes/[^,]*/map", Figure::SpeedUpOverPeers)
        .about("routes, Moving AI maps, 2,000 pairs: tuned over the fastest peer")
        .mean(10.0)
        .each(2.0),
    Target::new("routes-many", "routes/.*,200000/map", Figure::SpeedUpOverPeers)
        .about("routes, Moving AI maps, 200,000 pairs: tuned over the fastest peer")
        .mean(50.0)
        .each(10.0),
    Target::new("routes-threads", "routes/.*,200000/map", Figure::TwoThreads("tuned"))
        .about("routes, 200,000 pairs: tuned, two threads over one")
        .mean(1.6),
    Target::new("routes-memory", "routes/.*/4096", Figure::BytesPerCell)
        .about("routes 4096, a million pairs: tuned's peak heap, bytes a cell")
        .each(64.0),
];
