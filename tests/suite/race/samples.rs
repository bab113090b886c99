//! Real races, against their official results.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use furlong::race::{self, Race, Request, parse_laps, parse_time};

use super::{Motion, clocked_s, order_at_line};
use crate::support::assert_near;

fn sample(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("FURLONG_SAMPLES").expect("FURLONG_SAMPLES")).join("races").join(name)
}

fn open(name: &str, request: Request) -> Race {
    let race = race::open(&sample(name), &request, &mut |_, _| ()).unwrap().race;
    Motion::of(&race).assert_plausible((name, request.race_id));
    race
}

/// The samples have no quotes, so this need not be the reader under test.
fn rows(name: &str) -> Vec<HashMap<String, String>> {
    let text = std::fs::read_to_string(sample(name)).unwrap();
    let cells = |line: &str| line.split(',').map(String::from).collect::<Vec<_>>();
    let header = cells(text.lines().next().unwrap());
    text.lines().skip(1).map(|line| header.iter().cloned().zip(cells(line)).collect()).collect()
}

/// Checks that places and the order across the line agree, for rows of (number, place) in the order of their places.
fn assert_placed(race: &Race, placed: &[(&str, usize)]) {
    for pair in placed.windows(2) {
        let gap_s = clocked_s(race, pair[1].0, 0.0) - clocked_s(race, pair[0].0, 0.0);
        assert!(
            if pair[0].1 == pair[1].1 { gap_s.abs() < 1e-4 } else { gap_s > 5e-4 },
            "{}: {pair:?} {gap_s}",
            race.title
        );
    }
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn japanese_results_are_replayed() {
    let races = rows("jra/races.csv");
    assert_eq!(races.len(), 12);
    for about in races {
        let name = format!("jra/result_{}.csv", about["race_id"]);
        let (race, rows) = (open(&name, Request::default()), rows(&name));
        for (row, time_s) in rows.iter().filter_map(|row| Some((row, parse_time(&row["タイム"])?))) {
            let home_s = clocked_s(&race, &row["馬番"], 0.0);
            assert_near(home_s, time_s, 0.05);
            assert_near(home_s - clocked_s(&race, &row["馬番"], 600.0), row["後3F"].parse().unwrap(), 0.05);
        }
        let (demoted, placed): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row["着差"] == "1位降着");
        let placed = placed.iter().filter_map(|row| Some((row["馬番"].as_str(), row["着順"].parse().ok()?)));
        assert_placed(&race, &demoted.iter().map(|row| (row["馬番"].as_str(), 0)).chain(placed).collect::<Vec<_>>());
        assert_eq!(
            race.runners.len(),
            rows.iter().filter(|row| !["取消", "除外"].contains(&row["着順"].as_str())).count()
        );

        let laps_s = parse_laps(&about["laps"]).unwrap();
        assert_eq!(race.laps.len(), laps_s.len());
        assert!(
            race.laps.iter().zip(laps_s).all(|(lap, lap_s)| (lap.lap_s - lap_s).abs() < 0.15),
            "{name}: {:.2?}",
            race.laps
        );
    }
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn hong_kong_results_are_replayed() {
    let (races, runs) = (rows("hk/races.csv"), rows("hk/runs.csv"));
    assert_eq!(races.len(), 25);
    for about in races {
        let race = open("hk/runs.csv", Request { race_id: Some(about["race_id"].clone()), ..Request::default() });
        let mut placed = Vec::new();
        for run in runs.iter().filter(|run| run["race_id"] == about["race_id"]) {
            let sections_s: Vec<f64> =
                (1..=6).filter_map(|section| run[&format!("time{section}")].parse().ok()).collect();
            for done in 1..=sections_s.len() {
                let to_go_m = 400.0 * (sections_s.len() - done) as f64;
                assert_near(clocked_s(&race, &run["horse_no"], to_go_m), sections_s[..done].iter().sum(), 0.005);
            }
            placed.push((run["horse_no"].as_str(), run["result"].parse().unwrap()));
        }
        placed.sort_by_key(|(_, place)| *place);
        assert_placed(&race, &placed);
    }
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn new_york_tracking_gives_the_official_results() {
    for (name, winning_time_s) in
        [("tracking_BEL_2019-06-08_R3_whole", None), ("complete_BEL_2019-06-08_R3_noheader", Some(101.55))]
    {
        let belmont = open(&format!("nyra/{name}.csv"), Request { winning_time_s, ..Request::default() });
        assert_eq!(order_at_line(&belmont), "5 1 3 6 4");
        assert!(belmont.course.chute().is_some());
        for (furlongs, time_s) in [(2.0, 23.70), (4.0, 47.55), (6.0, 71.46), (8.5, 101.55)] {
            let race_s =
                belmont.timeline.leader_reaches((furlongs - 8.5) * 201.168 * belmont.timeline.rail_scale()).unwrap();
            assert_near(race_s - belmont.timeline.clock_start_s(), time_s, 0.5);
        }
    }
    let saratoga = open("nyra/tracking_SAR_2019-07-13_R6_whole_every2nd.csv", Request::default());
    assert_eq!(order_at_line(&saratoga), "3 2 8 5 4 10 1 6 9");
    let aqueduct = open("nyra/tracking_AQU_2019-01-01_R1_1of5.csv", Request::default());
    assert_near(clocked_s(&aqueduct, "5", 0.0), 79.56, 0.5);
}
