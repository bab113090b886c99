//! The leaderboard, under the race's title and clock. A click on a runner follows it.

use egui::{Align, Rect, Sense, pos2, vec2};

use super::badges::{self, SilksSheet};
use super::canvas::{Canvas, Type};
use super::captions;
use super::palette::{self, GOLD, INK, MUTED, RAISED, WHITE};
use crate::broadcast::{Broadcast, Command, Picture, Row};
use crate::race::{Provenance, Race, format_time};

const WIDTH: f32 = Picture::LEADERBOARD_WIDTH;
const ROW: f32 = 24.0;
const TILE: egui::Vec2 = vec2(23.0, 19.0);
/// Runners without a whole row share rows of this many tiles.
const TILES_ACROSS: usize = 9;

/// Where the rows go. A large field has whole rows for its leaders, and just tiles for the rest.
struct Slots {
    top_left: egui::Pos2,
    named: usize,
}

impl Slots {
    fn new(top_left: egui::Pos2, picture: &Picture, runners: usize) -> Self {
        let room = if picture.is_tall() { 8 } else { ((0.6 * picture.size().y - top_left.y) / ROW) as usize };
        let rows = |named: usize| named + (runners - named).div_ceil(TILES_ACROSS);
        let named = if runners <= room { runners } else { (3..=10.min(room)).rfind(|&n| rows(n) <= room).unwrap_or(3) };
        Self { top_left, named }
    }

    fn row(&self, slot: f32) -> Rect {
        Rect::from_min_size(self.top_left + vec2(0.0, slot * ROW), vec2(WIDTH, ROW))
    }

    /// The middle of the tile of a runner that is part of the way from one slot to the next.
    fn tile(&self, slot: f32) -> egui::Pos2 {
        let at = |slot: usize| match slot.checked_sub(self.named) {
            None => self.row(slot as f32).left_center() + vec2(39.0, 0.0),
            Some(extra) => {
                let row = self.row((self.named + extra / TILES_ACROSS) as f32);
                row.left_center() + vec2(16.0 + 25.0 * (extra % TILES_ACROSS) as f32, 0.0)
            }
        };
        at(slot as usize).lerp(at(slot as usize + 1), slot.fract())
    }
}

pub(super) fn draw(canvas: &Canvas, broadcast: &Broadcast, silks: &mut SilksSheet) -> Option<Command> {
    let (race, followed) = (broadcast.race(), broadcast.options().follow);
    let slots = Slots::new(header(canvas, broadcast).left_bottom(), broadcast.picture(), race.runners.len());
    ground(canvas, &slots, race.runners.len(), broadcast.time_s() > 0.0);

    // A row that is gaining places passes over the others, so it is drawn last.
    let climb = |row: &Row| row.slot - (row.place - 1) as f64;
    let mut rows: Vec<&Row> = broadcast.leaderboard().iter().collect();
    rows.sort_by(|a, b| climb(a).total_cmp(&climb(b)));
    let (mut clicked, mut jackets) = (None, Vec::new());
    for row in &rows {
        let (runner, slot, is_followed) = (&race.runners[row.runner], row.slot as f32, followed == Some(row.runner));
        let tile = Rect::from_center_size(slots.tile(slot), TILE);
        let is_named = slot < slots.named as f32 - 0.75;
        let whole = if is_named { slots.row(slot) } else { tile.expand(1.5) };
        let response = canvas.control(whole, ("runner", row.runner), Sense::CLICK);
        if response.clicked() {
            clicked = Some(Command::Follow((!is_followed).then_some(row.runner)));
        }
        let plate = if is_named { whole.with_min_x(tile.left() - 2.0).shrink2(vec2(0.0, 0.5)) } else { whole };
        if is_followed {
            canvas.fill(plate, WHITE);
        } else if response.hovered() || (is_named && climb(row) > 0.0) {
            canvas.fill(plate, RAISED.to_opaque());
        }
        badges::tile(canvas, tile, runner);
        if is_named {
            name_and_gap(canvas, whole, race, row, is_followed);
            let covered = rows.iter().any(|other| climb(other) > climb(row) && (other.slot - row.slot).abs() < 0.6);
            jackets.extend((!covered).then_some((row.runner, tile.center() + vec2(26.0, 0.0))));
        }
    }
    silks.draw(canvas, &race.runners, &jackets);
    clicked
}

fn header(canvas: &Canvas, broadcast: &Broadcast) -> Rect {
    let race = broadcast.race();
    let title = Rect::from_min_size(canvas.inside().min, vec2(WIDTH, 22.0));
    canvas.fill(title, GOLD);
    let style = Type::display(13.5, INK).within(WIDTH - 18.0);
    canvas.text(title.left_center() + vec2(9.0, 0.0), Align::Min, &race.title.to_uppercase(), style);

    let band = Rect::from_min_size(title.left_bottom(), vec2(WIDTH, 40.0));
    canvas.fill(band, INK);
    let clock_s = broadcast.race_s().min(race.first_home_s()) - race.timeline.clock_start_s();
    // A running clock never shows a tenth that has not yet passed.
    let is_running = broadcast.race_s() < race.first_home_s();
    let clock = if is_running {
        format_time((clock_s * 10.0).floor() / 10.0, 1)
    } else {
        format_time(clock_s, race.time_decimals)
    };
    let style = Type::display(27.0, if is_running { WHITE } else { GOLD });
    canvas.figure(band.left_center() + vec2(9.0, 0.0), Align::Min, &clock, style);
    let note = match race.provenance {
        Provenance::Simulated => "GAP IN LENGTHS",
        Provenance::Reconstructed => "RECONSTRUCTED",
        Provenance::Tracked => "GPS TRACKING",
    };
    let right = band.right() - 8.0;
    canvas.text(pos2(right, band.top() + 13.0), Align::Max, &captions::conditions(race), Type::label(WHITE));
    canvas.text(pos2(right, band.top() + 28.0), Align::Max, note, Type::bold(9.5, MUTED));
    band
}

/// The plates and the places, which stay where they are while the runners glide over them.
fn ground(canvas: &Canvas, slots: &Slots, runners: usize, has_started: bool) {
    for slot in 0..slots.named {
        let row = slots.row(slot as f32);
        canvas.fill(row, if slot == 0 && has_started { RAISED } else { palette::of_row(slot) });
        if has_started {
            let style = Type::display(13.0, if slot == 0 { GOLD } else { MUTED });
            canvas.text(row.left_center() + vec2(13.0, 0.0), Align::Center, &(slot + 1).to_string(), style);
        }
    }
    if runners > slots.named {
        let rest = slots.row(slots.named as f32);
        let height = (runners - slots.named).div_ceil(TILES_ACROSS) as f32 * ROW;
        canvas.fill(rest.with_max_y(rest.top() + height + 1.0), palette::of_row(slots.named));
    }
}

fn name_and_gap(canvas: &Canvas, rect: Rect, race: &Race, row: &Row, is_followed: bool) {
    let (name_colour, gap_colour) = match (is_followed, row.finished) {
        (true, _) => (INK, INK),
        (false, true) => (WHITE, GOLD),
        (false, false) => (WHITE, MUTED),
    };
    let name = Type::bold(13.0, name_colour).within(WIDTH - 80.0 - 35.0);
    canvas.text(rect.left_center() + vec2(80.0, 0.0), Align::Min, &race.runners[row.runner].name, name);
    canvas.text(rect.right_center() - vec2(7.0, 0.0), Align::Max, &row.gap, Type::bold(12.0, gap_colour));
    if row.finished {
        canvas.fill(rect.with_min_x(rect.right() - 3.0), GOLD);
    }
}
