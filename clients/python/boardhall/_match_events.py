"""Keeps a match up to date from the frames of a lean socket."""

import re
from typing import Any, cast

from ._socket import Frame
from .schemas import Board, Match


def match_after(match: Match, frame: Frame) -> Match:
    """Returns the match after a `played` or `changed` frame."""
    after: dict[str, Any] = dict(match)
    if frame["type"] == "played":
        move = {name: frame.get(name) for name in ("seat", "move", "notation", "captured")}
        after["moves"] = [*match["moves"], move]
        after["offers"] = {"draw": [], "takeback": [], "rematch": []}
        after["status"] = "completed" if "result" in frame else match["status"]
    else:
        after["moves"] = match["moves"][: frame["ply"]]
    after.update((name, value) for name, value in frame.items() if name in match)
    after["board"] = board_of(match["game"], after["position"]) or match["board"]
    return cast(Match, after)


def board_of(game: str, position: str) -> Board | None:
    """Reads a position as rows of letters, which a move's frame lacks. None for a game that is not built in."""
    if game == "connect_four":
        # `next seat|rows|column|column|…|`, each column bottom first.
        _, height, *columns = position.removesuffix("|").split("|")
        levels = reversed(range(int(height)))
        return [[{"0": "R", "1": "Y"}.get(seats[level : level + 1]) for seats in columns] for level in levels]
    if game not in ("chess", "tic_tac_toe"):
        return None
    rows = re.sub(r"\d", lambda count: "." * int(count[0]), position.split(" ")[0]).split("/")
    return [[None if letter == "." else letter for letter in row] for row in rows]
