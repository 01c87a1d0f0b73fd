"""A client for Boardhall, the server for chess, Connect Four and tic-tac-toe."""

from .client import Boardhall
from .errors import BoardhallError
from .live_match import LiveMatch

__all__ = ["Boardhall", "BoardhallError", "LiveMatch"]
