//! The benchmark cases, and the targets that are read from them.

use gridbench_definition::cases::{Group, SHORT_MOVES, Scale};
use gridbench_definition::targets::{Figure, Target};

const FEW: &str = "too few pairs for an index to pay";
const ZIGZAG: &str = "one corridor with a run for every two cells, and the same turned";
/// The map files, with one scenario each.
const MAPS: &str = "routes/[^,]*/map";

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
    Group::new(0, Scale::Large, ZIGZAG).shape(1 << 17, 2).only(&["serpentine"]),
    Group::new(0, Scale::Large, ZIGZAG).shape(2, 1 << 17).only(&["serpentine:upright=1"]),
    Group::new(4096, Scale::Huge, "memory, with a million pairs")
        .only(&["rooms"])
        .flags(&[("pairs", "1000000")], ""),
    Group::on_map_files("a scenario's 2,000 pairs").flags(&[("pairs", "2000")], ""),
    Group::on_map_files("a planner's 200,000 pairs").flags(&[("pairs", "200000")], ",200000"),
    Group::new(256, Scale::Large, SHORT_MOVES)
        .only(&["rooms", "streets"])
        .flags(&[("pairs", "5000"), ("walk", "60")], ",short"),
    Group::on_map_files(SHORT_MOVES).flags(&[("pairs", "5000"), ("walk", "60")], ",short"),
];

pub(super) const TARGETS: &[Target] = &[
    Target::new("routes-queue", "routes/[^,]*/(32|256)", Figure::SpeedUpOver("queue"))
        .about("routes 32 and 256: tuned over queue")
        .each(1.0),
    Target::new("routes-peers", "routes/[^,]*/256", Figure::SpeedUpOverPeers)
        .about("routes 256, 2,000 pairs: tuned over the fastest peer")
        .each(1.0),
    Target::new("routes-maps", MAPS, Figure::SpeedUpOverPeers)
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
    Target::new("library-prepare", MAPS, Figure::TimeOver("prepare", "queue-search"))
        .about("a prepared map: its preparation, in queue searches")
        .mean(4.0),
    Target::new("library-pair", MAPS, Figure::TimeOver("prepared-pair", "queue-cell"))
        .about("a prepared map: a random pair, in cells of a queue search")
        .mean(8.0),
    Target::new("library-walk", MAPS, Figure::SpeedUp("prepared-walk", "table-walk"))
        .about("a prepared map: 1,000 agents walking, over a lazy table each")
        .mean(20.0)
        .each(2.0),
    Target::new("library-path", MAPS, Figure::SpeedUp("prepared-path", "searcher-path"))
        .about("a prepared map: a path, over a searcher's")
        .mean(5.0),
    Target::new("library-field", MAPS, Figure::SpeedUp("field", "queue-field"))
        .about("a searcher's field, over a padded queue's")
        .mean(2.0)
        .each(0.8),
    Target::new("frames-short", MAPS, Figure::SpeedUp("frame-short", "astar-short"))
        .about("four ways: a frame of edits and a short path, over a plain A*")
        .mean(3.0),
    Target::new("frames-one", MAPS, Figure::SpeedUp("frame-one", "astar-one"))
        .about("four ways: a frame of edits and one path anywhere, over a plain A*")
        .mean(30.0),
    Target::new("frames-16", MAPS, Figure::SpeedUp("frame-16", "astar-16"))
        .about("four ways: a frame of edits and 16 paths anywhere, over a plain A*")
        .mean(40.0),
    Target::new("frames-growth", "routes/rooms/256", Figure::TimeOver("frame-4096", "frame-256"))
        .about("four ways: a frame of edits and a short path at side 4096, over one at 256")
        .each(2.0),
    Target::new("routes-choice", "routes/([^,]*/map|.*,short/.*)", Figure::OverAnyOther)
        .about("routes, real maps and short moves: tuned's time over the best other way")
        .each(2.5),
    Target::new("routes-methods", "routes/.*/(32|128|256)", Figure::OverReduced)
        .about("routes 32 to 256: tuned's time over its best without one method")
        .each(2.0),
];
