//! The flags for events and webhooks.

use clap::Args;

use super::parsers::parse_boolean;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Events")]
pub struct EventFlags {
    /// How long events stay in the feed
    #[arg(long, env = "BOARDHALL_EVENT_DAYS", value_name = "DAYS", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..=36_500))]
    pub event_days: u32,

    /// Let webhooks go to loopback, private and link-local addresses
    #[arg(long, env = "BOARDHALL_WEBHOOK_PRIVATE_ADDRESSES", value_parser = parse_boolean)]
    pub webhook_private_addresses: bool,
}
