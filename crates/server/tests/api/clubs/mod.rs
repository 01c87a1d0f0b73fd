//! Running a club: its set-up, roles, class lists, safeguarding and term.

mod blocks;
mod class_lists;
mod erasure;
mod reports;
mod roles;
mod settings;
mod setup;
mod term;
