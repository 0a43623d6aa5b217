//! The length of a colour's longest road.

use super::moves::settlement;
use super::setup::{Setup, opening};
use super::trails;
use crate::games::catan::Colour::{Blue, Red};
use crate::games::catan::island::graph::{GRAPH, members};
use crate::games::catan::{CatanIsland, Intersection, IslandMove, Path};
use crate::games::{Chance, Rules, Seat};

const RING: &[u8] = &[0, 1, 2, 10, 9, 8, 0];

fn red(route: &[u8]) -> Setup {
    opening().roads(Red, route)
}

fn length(setup: &Setup) -> u64 {
    setup.start_island().player(Red, "longest_road").as_u64().unwrap()
}

#[test]
fn a_ring_counts_all_its_roads() {
    assert_eq!(length(&red(RING)), 6);
    assert_eq!(length(&red(RING).roads(Red, &[2, 3])), 7);
    assert_eq!(length(&red(RING).roads(Red, &[2, 3, 4, 12, 11, 10])), 11);
}

#[test]
fn a_fork_counts_its_two_longest_arms() {
    assert_eq!(length(&red(&[1, 2, 3, 4, 5]).roads(Red, &[2, 10, 9])), 5);
}

#[test]
fn roads_that_do_not_meet_do_not_add_up() {
    assert_eq!(length(&red(&[0, 1, 2]).roads(Blue, &[2, 3]).roads(Red, &[3, 4, 5, 6])), 3);
}

#[test]
fn a_road_that_ends_at_an_opponents_building_counts() {
    assert_eq!(length(&red(&[0, 1, 2, 3, 4, 5]).settlements(Blue, &[0]).cities(Blue, &[5])), 5);
    assert_eq!(length(&red(RING).settlements(Blue, &[10])), 6);
}

#[test]
fn only_an_opponents_new_settlement_cuts_a_road() {
    let line = red(&[0, 1, 2, 3, 4, 5, 6, 14]).start_island();
    assert_eq!(line.after(Blue, settlement(3)).player(Red, "longest_road"), 4);
    assert_eq!(line.after(Red, settlement(3)).player(Red, "longest_road"), 7);
}

/// Games seldom build rings, so these roads are packed round three hexes.
#[test]
fn tangles_have_the_length_that_brute_force_finds() {
    let corners = GRAPH.corner_set[4] | GRAPH.corner_set[5] | GRAPH.corner_set[9];
    let roads = members(GRAPH.paths_touching(corners))
        .map(|path| IslandMove::BuildRoad { path: Path::numbered(path) });
    let settlements =
        members(corners).map(|at| IslandMove::BuildSettlement { intersection: Intersection::numbered(at) });
    let (roads, settlements): (Vec<_>, Vec<_>) = (roads.collect(), settlements.collect());
    for stream in 0..300 {
        let mut chance = Chance::new("tangles", stream);
        let mut game = CatanIsland::new(2, &Default::default(), &mut chance).unwrap();
        for _ in 0..40 {
            let seat = if chance.below(12) == 0 { Seat::Second } else { Seat::First };
            let choices = if seat == Seat::Second || chance.below(20) == 0 { &settlements } else { &roads };
            if game.apply(seat, *chance.pick(choices).unwrap(), &mut chance).is_ok() {
                let expected = trails::longest_road(&(&game.island).into(), Red);
                assert_eq!(game.island.pieces(Seat::First).longest_road, expected, "stream {stream}");
            }
        }
    }
}
