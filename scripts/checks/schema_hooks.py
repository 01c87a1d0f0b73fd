"""Tells Schemathesis, which has an environment of its own, that PGN is text."""

import schemathesis  # type: ignore[import-not-found]

schemathesis.serializer.alias("application/x-chess-pgn", "text/plain")
