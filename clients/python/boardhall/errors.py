"""The one error that a request can fail with."""

from typing import Literal

from .schemas import ErrorCode


class BoardhallError(Exception):
    """A refusal by the server. The code `offline` means that there was no reply, so the outcome is unknown."""

    def __init__(self, code: ErrorCode | Literal["offline"], detail: str, retry_after: float = 0) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"

    @classmethod
    def offline(cls) -> "BoardhallError":
        return cls("offline", "the server cannot be reached")

    @property
    def is_transient(self) -> bool:
        """Whether the same request may work later."""
        return self.code in ("offline", "unavailable", "rate_limited", "in_progress")
