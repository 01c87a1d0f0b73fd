//! The server as its clients meet it: real sockets, a real database, the real binary.
//!
//! One test binary, because each one links the whole server. Start at [`harness`].

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod harness;

mod access;
mod accounts;
#[cfg(unix)]
mod acme;
mod added_game;
mod analysis;
mod apps;
mod backup;
mod bans;
mod becoming_a_bot;
mod bots;
mod chat;
mod claims;
mod clocks;
mod clubs;
#[cfg(unix)]
mod cluster;
mod command_line;
mod crashes;
mod crowds;
mod damage;
#[cfg(unix)]
mod deployment;
mod disk_faults;
mod downtime;
mod endings;
mod examples;
mod expiry;
#[cfg(unix)]
mod fault_run;
mod fixtures;
mod games;
mod grace;
mod http;
mod https;
mod idle_rooms;
mod invitations;
mod journal;
mod lag;
mod late_arrivals;
mod leaderboards;
mod lean;
mod lichess;
mod limits;
mod lists;
mod lobby;
mod logs;
mod long_polls;
mod matches;
mod metrics;
mod migrations;
mod moderation;
mod moves;
mod names;
mod odd_input;
mod offers;
mod openapi;
mod operations;
mod organised;
#[cfg(unix)]
mod outages;
mod panics;
mod path_prefix;
mod pgn;
mod players;
#[cfg(unix)]
mod postgres_hosts;
mod presence;
#[cfg(unix)]
mod programs;
mod queue;
mod races;
mod ratings;
#[cfg(unix)]
mod readme;
mod registration;
mod released;
mod rematches;
mod restarts;
mod reviews;
mod rulings;
mod sessions;
mod sign_outs;
#[cfg(unix)]
mod signals;
mod socket_health;
mod sockets;
mod starting;
mod takebacks;
mod terminal;
mod tokens;
mod tournaments;
mod transfer;
mod variables;
mod variants;
mod waiting;
mod web;
