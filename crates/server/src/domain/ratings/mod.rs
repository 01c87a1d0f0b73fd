//! How results move ratings.

mod glicko2;
mod points;
mod rating;
mod results;
mod system;

pub use glicko2::Glicko2;
pub use points::Points;
pub use rating::{PlayerRating, PlayerRatings, check_rating, pool_name, rounded_rating};
pub use results::rate_match;
pub use system::RatingSystem;
