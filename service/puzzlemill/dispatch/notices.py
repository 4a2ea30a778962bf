"""Logging a lasting condition once, however often a loop finds it."""

import logging
from collections.abc import Sequence

_log = logging.getLogger(__name__)


class Notices:
    def __init__(self, level: int) -> None:
        self._level = level
        self._standing: Sequence[str] = ()

    def show(self, notices: Sequence[str]) -> None:
        """Log those that were not given in the last call."""
        for notice in notices:
            if notice not in self._standing:
                _log.log(self._level, "%s", notice)
        self._standing = notices
