//! The SQL files of this folder, embedded for the `boardhall` crate. This is not a public API.
#![doc(hidden)]

pub struct Migration {
    pub version: i64,
    pub description: &'static str,
    pub sql: &'static str,
}

macro_rules! migrations {
    ($($version:literal $description:literal $file:literal,)*) => {
        pub const SQLITE: &[Migration] = &[$(
            Migration { version: $version, description: $description, sql: include_str!(concat!("sqlite/", $file)) }
        ),*];
        pub const POSTGRES: &[Migration] = &[$(
            Migration { version: $version, description: $description, sql: include_str!(concat!("postgres/", $file)) }
        ),*];
    };
}

migrations! {
    1 "initial" "0001_initial.sql",
    2 "cluster" "0002_cluster.sql",
    3 "journal format" "0003_journal_format.sql",
    4 "account recovery" "0004_account_recovery.sql",
    5 "apps" "0005_apps.sql",
    6 "tournaments" "0006_tournaments.sql",
    7 "clubs" "0007_clubs.sql",
    8 "reviews" "0008_reviews.sql",
    9 "production" "0009_production.sql",
}
