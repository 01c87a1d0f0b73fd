//! Tournaments, from making one to its exports.

mod absences;
mod formats;
mod organising;
mod reading;
mod settings;
