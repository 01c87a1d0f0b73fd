//! HTTP: the listener, the gate that every request passes, the routes of the API, and the browser client.

mod audit;
mod client_stream;
mod connection;
mod download;
mod extract;
mod gate;
mod https;
mod json;
mod limits;
mod listener;
mod metering;

mod origins;
mod page;
mod path_prefix;
mod problem;
mod reference;
mod request_id;
mod route;
mod router;
mod routes;
mod server_info;
mod shutdown;
mod state;
mod web;

pub use client_stream::{ClientStream, ReadHalf, WriteHalf};
pub use connection::{ClientConnection, HttpService};
pub use extract::{Id, NoFields, Params, Segments, bearer_token, from_object, parse_object, read_bytes};
pub use https::{Https, challenge_route};
pub use limits::{BODY_BYTES, FRAME_BYTES, PGN_BYTES, READ_TIMEOUT};
pub use listener::{accept_connections, bind_listener};
pub use origins::AllowedOrigins;
pub use reference::{describe_routes, describe_socket, reference_pages};
pub use route::{Access, Rate, Route};
pub use router::{finish_router, mount, no_such_method};
pub use routes::{API_PREFIX, api_routes};
pub use server_info::{Addresses, ServerInfo, ServerLimits};
pub use shutdown::Shutdown;
pub use state::{ApiServices, ApiState, Use};
