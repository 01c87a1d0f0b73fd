//! Reads `table.txt`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Stranger,
    Other,
    Banned,
    Owner,
    Organiser,
    AdminAccount,
    Admin,
}

/// In the order of the table's columns.
pub const ROLES: [Role; 7] =
    [Role::Stranger, Role::Other, Role::Banned, Role::Owner, Role::Organiser, Role::AdminAccount, Role::Admin];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Open,
    Private,
}

/// The method of a row that is a socket frame.
pub const FRAME: &str = "FRAME";

pub struct Row {
    cells: [&'static str; 7],
    pub method: &'static str,
    /// A whole path with its query, or a frame's type.
    pub target: String,
    pub body: &'static str,
}

pub fn rows() -> Vec<Row> {
    include_str!("table.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(Row::read).collect()
}

impl Row {
    fn read(mut line: &'static str) -> Self {
        let mut word = || {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            line = rest.trim_start();
            word
        };
        let cells = ROLES.map(|_| word());
        let (method, target) = (word(), word());
        let target = match target.strip_prefix("//") {
            Some(path) => format!("/{path}"),
            None if method == FRAME => target.to_owned(),
            None => format!("/api/v1{target}"),
        };
        Self { cells, method, target, body: line }
    }

    /// `ok`, or the error code.
    pub fn expected(&self, role: Role, mode: Mode) -> &'static str {
        let cell = self.cells[role as usize];
        let (open, private) = cell.split_once('/').unwrap_or((cell, cell));
        match if mode == Mode::Open { open } else { private } {
            "ok" => "ok",
            "sqlite" if std::env::var("BOARDHALL_TEST_POSTGRES").is_ok_and(|url| !url.is_empty()) => "not_allowed",
            "sqlite" => "ok",
            "400" => "invalid_request",
            "401" => "unauthorized",
            "403" => "forbidden",
            "404" => "not_found",
            "409" if self.to_string().contains("/players") => "name_taken",
            "409" => "not_allowed",
            other => panic!("{self}: {other:?} is not an expectation"),
        }
    }

    /// Whether this row is a request for an operation, such as `GET /api/v1/matches/{id}` or `FRAME move`.
    pub fn fits(&self, operation: &str) -> bool {
        let own = format!("{} {}", self.method, self.target.split('?').next().unwrap());
        own.split('/').count() == operation.split('/').count()
            && own.split('/').zip(operation.split('/')).all(|(own, part)| own == part || part.starts_with('{'))
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} {}", self.method, self.target, self.body)
    }
}
