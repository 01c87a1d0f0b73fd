//! How accurately a seat played, from 0 to 100.

use boardhall_core::Seat;

/// `chances` has the seat's win percentage at the start and after each move, and `movers` who made each.
pub fn accuracy(seat: Seat, chances: &[f64], movers: &[Seat]) -> f64 {
    let window = (movers.len() / 10).clamp(2, 8);
    let (mut count, mut reciprocals, mut weighted, mut weights) = (0.0, 0.0, 0.0, 0.0);
    for ply in (0..movers.len()).filter(|&ply| movers[ply] == seat) {
        let accuracy = of_move(chances[ply] - chances[ply + 1]);
        // The window ends with the position after the move, except where the game is not yet that long.
        let weight = deviation(&chances[(ply + 2).saturating_sub(window)..][..window]).clamp(0.5, 12.0);
        count += 1.0;
        // One move of 0 would make the harmonic mean 0, however the rest was played.
        reciprocals += 1.0 / accuracy.max(1.0);
        weighted += weight * accuracy;
        weights += weight;
    }
    if count == 0.0 { 100.0 } else { f64::midpoint(count / reciprocals, weighted / weights) }
}

fn of_move(drop: f64) -> f64 {
    (103.1668 * (-0.04354 * drop).exp() - 2.1669).clamp(0.0, 100.0)
}

fn deviation(values: &[f64]) -> f64 {
    let mean = |term: &dyn Fn(f64) -> f64| values.iter().map(|&value| term(value)).sum::<f64>() / values.len() as f64;
    let centre = mean(&|value| value);
    mean(&|value| (value - centre).powi(2)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_mean_of_the_harmonic_and_the_weighted_mean() {
        // The seat's moves score 100 and 41.02, in windows whose deviations are 0 (so 0.5) and 10.
        let found = accuracy(0, &[50.0, 50.0, 50.0, 30.0], &[0, 1, 0]);
        assert!((found - (58.18 + 43.83) / 2.0).abs() < 0.01, "{found}");
    }

    #[test]
    fn a_long_game_weighs_a_move_by_the_positions_before_it() {
        // The window is 4, so the fall to 30 also raises the weight of the seat's next move, to 8.66.
        let chances: Vec<_> = (0..=40).map(|ply| if ply <= 20 { 50.0 } else { 30.0 }).collect();
        let movers: Vec<_> = (0..40).map(|ply| ply % 2).collect();
        let (harmonic, weighted) = (20.0 / (0.19 + 1.0 / 41.02), (900.0 + 8.66 * 141.02) / (9.0 + 2.0 * 8.66));
        assert!((accuracy(0, &chances, &movers) - (harmonic + weighted) / 2.0).abs() < 0.01);
    }
}
