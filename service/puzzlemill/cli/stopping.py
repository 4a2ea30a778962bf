"""Signals that stop a command. It unwinds, which removes half-written files and local processes."""

import signal
import sys
import threading

_SIGNALLED = 128
"""An exit status is this plus the signal's number."""
INTERRUPTED = _SIGNALLED + signal.SIGINT

_STOPS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
_AGAIN_SECONDS = 0.05


def unwind_when_stopped() -> None:
    """Ctrl-C does so already. `nohup` is still obeyed."""
    for stop in _STOPS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, frame: sys.exit(_SIGNALLED + number))
    sys.unraisablehook = _repeat_lost_stop


def _repeat_lost_stop(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops whatever is raised while it runs a `__del__` or a callback, even a stop."""
    if stop := _signal_behind(lost.exc_value):
        again = threading.Timer(_AGAIN_SECONDS, signal.raise_signal, [stop])
        again.daemon = True
        again.start()
    else:
        sys.__unraisablehook__(lost)


def _signal_behind(error: BaseException | None) -> signal.Signals | None:
    if isinstance(error, SystemExit):
        return next((stop for stop in _STOPS if error.code == _SIGNALLED + stop), None)
    return signal.SIGINT if isinstance(error, KeyboardInterrupt) else None
