"""`@kernel`: a hot loop that numba compiles on its first call.

Plain `numba.njit(cache=True)` falls short in five ways, which this module mends:

- It needs numba at import, which would slow down every command that only reads a bank.
- Its cache misses an edit to a function or constant in another file, and a change of
  `NUMBA_BOUNDSCHECK`. Here a kernel's cache folder is named by a hash of all that it depends on.
- Processes that compile at once repeat the work and race to write the cache. Here they use a lock.
- It fails on a damaged cache, and ignores a read-only one. See `cache`.
- It compiles more than is needed: a callee again for each constant that is passed to it, and
  kernels that a small job hardly uses. See `compiled_when_hot`.

A kernel takes its arguments by position, and reaches other kernels and constants by their bare
global names. It must give the same results when run as plain Python, where NumPy's narrow integers
are not widened as numba widens them. Compiled, it releases the GIL, so that a worker can renew its
lease while it computes.
"""

import gc
import hashlib
import logging
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np

from puzzlemill.core.cache import KernelFolder
from puzzlemill.core.kernel_trial import AbandonedError, Trial
from puzzlemill.core.warm_up import warming_up

_Function = TypeVar("_Function", bound=Callable[..., Any])

# How long to wait for the compile lock before compiling anyway, in case its holder is paused.
_TURN_SECONDS = 120

# The CPU time that a kernel may take as plain Python before it counts as hot. Compiling one takes
# from half a second to several. There is more time while another process is doing so, since this
# one may then get as far as the next kernel, and compile that meanwhile.
_TRIAL_SECONDS = 0.25
_LONGEST_TRIAL_SECONDS = 2

_kernel_code: set[CodeType] = set()
_sparing_compiler = ContextVar("sparing_compiler", default=False)
_interpreting = ContextVar("interpreting", default=False)
_configuring = threading.Lock()


def kernel(function: _Function) -> _Function:
    """Mark a function of integers and arrays for compiling. Kernels check no bounds."""
    return cast(_Function, _Kernel(cast(FunctionType, function)))


def borrowing_kernel(function: _Function) -> _Function:
    """A kernel that makes no arrays and returns none, and so need not count references to them.

    Reference counting is most of the cost of a small kernel that is passed a tuple of arrays.
    """
    return cast(_Function, _Kernel(cast(FunctionType, function), _nrt=False))


def inner_kernel(function: _Function) -> _Function:
    """A borrowing kernel that is compiled only for other kernels to call.

    Leaving out its Python wrapper saves a third of the compile time. Called from Python, it is
    interpreted.
    """
    options = {"_nrt": False, "no_cpython_wrapper": True}
    return cast(_Function, _Kernel(cast(FunctionType, function), **options))


@contextmanager
def interpreted(wanted: bool = True) -> Iterator[None]:
    """Run kernels as plain Python, which for one small puzzle is quicker than loading numba."""
    token = _interpreting.set(wanted)
    try:
        yield
    finally:
        _interpreting.reset(token)


@contextmanager
def compiled_when_hot() -> Iterator[None]:
    """Run each kernel that is not in the cache as plain Python, until that has taken too long."""
    token = _sparing_compiler.set(True)
    try:
        yield
    finally:
        _sparing_compiler.reset(token)


def load_compiler() -> None:
    """Do the slow part of the first kernel call ahead of time."""
    with suppress(ImportError, AttributeError):
        from numba.core.registry import cpu_target

        cpu_target.target_context.refresh()


class _Kernel:
    def __init__(self, function: FunctionType, **options: bool) -> None:
        self._function = function
        self._options = options | {"no_cfunc_wrapper": True}
        # Compiled integers wrap around without a warning, and the random stream relies on that.
        self._plain = np.errstate(over="ignore")(function)
        _kernel_code.add(function.__code__)
        update_wrapper(self, function)

    def __call__(self, *args: Any) -> Any:
        if _interpreting.get():
            return self._plain(*args)
        if _sparing_compiler.get() and (trial := self._trial):
            with suppress(AbandonedError), interpreted(), warming_up():
                return trial.call(self._plain, args)
            self._trial = None
        return self._callable(*args)

    @cached_property
    def _callable(self) -> Any:
        return self._plain if "no_cpython_wrapper" in self._options else self._compiled

    @cached_property
    def _trial(self) -> Trial | None:
        if self._callable is self._plain or not (folder := self._folder) or folder.has_code():
            return None

        def allows(seconds: float) -> bool:
            if seconds < _TRIAL_SECONDS:
                return True
            return seconds < _LONGEST_TRIAL_SECONDS and folder.is_locked()

        return Trial(allows, _kernel_code)

    @property
    def _numba_type_(self) -> Any:
        """Numba asks for this when one kernel calls another."""
        return self._compiled._numba_type_

    @cached_property
    def _compiled(self) -> Any:
        import numba

        if numba.config.DISABLE_JIT:
            return self._plain
        options = {name: value for name, value in self._options.items() if _is_offered(name)}
        with _cached_in(self._folder) if self._folder else nullcontext():
            dispatcher = numba.njit(cache=bool(self._folder), nogil=True, **options)(self._function)
        if self._folder:
            dispatcher.compile = _in_turns(dispatcher.compile, self._folder)
        dispatcher.get_call_template = _for_any_constants(dispatcher.get_call_template)
        return dispatcher

    @cached_property
    def _folder(self) -> KernelFolder | None:
        return KernelFolder.named(self._folder_name())

    def _folder_name(self) -> str:
        """A hash of the source and of the target, so that one cache can serve unlike machines."""
        import numba
        from llvmlite.binding import get_host_cpu_name

        source = self._function.__module__, self._stamp
        compiler = sys.implementation.cache_tag, numba.__version__, bool(numba.config.BOUNDSCHECK)
        processor = numba.config.CPU_NAME or get_host_cpu_name()
        return hashlib.sha256(repr((source, compiler, processor)).encode()).hexdigest()[:20]

    @cached_property
    def _stamp(self) -> str:
        """A hash of this kernel's file and of the kernels and constants that it names."""
        code = self._function.__code__
        stamp = hashlib.sha256(code.co_name.encode() + Path(code.co_filename).read_bytes())
        for name in _names(code):
            value = self._function.__globals__.get(name)
            if isinstance(value, _Kernel) and value is not self:
                stamp.update(value._stamp.encode())
            elif isinstance(value, np.ndarray):
                stamp.update(value.tobytes())
            elif isinstance(value, int | float | tuple | np.generic):
                stamp.update(repr(value).encode())
            elif isinstance(value, type):
                stamp.update(repr(getattr(value, "_fields", ())).encode())
        return stamp.hexdigest()


def _is_offered(option: str) -> bool:
    """Whether numba still has this undocumented option. Without it, a kernel is only slower."""
    try:
        from numba.core.registry import cpu_target

        return hasattr(cpu_target.options, option)
    except (ImportError, AttributeError):
        return False


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


@dataclass(frozen=True)
class _Locator:
    """Tells numba where a kernel's cache is. Its own locators pass over a read-only folder."""

    folder: KernelFolder
    next_folder: ClassVar[KernelFolder]
    _py_file: ClassVar[str] = __file__
    """Numba names this when it warns that a kernel cannot be cached."""

    @classmethod
    def from_function(cls, function: FunctionType, file: str) -> Self:
        return cls(cls.next_folder)

    def get_cache_path(self) -> str:
        return str(self.folder.path)

    def ensure_cache_path(self) -> None:
        self.folder.path.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self.folder.path.name

    def get_disambiguator(self) -> str:
        return "0"


@contextmanager
def _cached_in(folder: KernelFolder) -> Iterator[None]:
    """Numba reads this setting once, on decorating, so a host program's own is undisturbed."""
    from numba import config

    with _configuring:
        hosts_locators = config.CACHE_LOCATOR_CLASSES
        config.CACHE_LOCATOR_CLASSES = f"{__name__}.{_Locator.__name__}"
        _Locator.next_folder = folder
        try:
            yield
        finally:
            config.CACHE_LOCATOR_CLASSES = hosts_locators


def _for_any_constants(type_call: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Type a constant argument as any other value, unless the callee needs to know it."""
    from numba import TypingError, types

    def type_general_call(args: Any, named: Any) -> Any:
        try:
            return type_call(tuple(map(types.unliteral, args)), named)
        except TypingError:
            return type_call(args, named)

    return type_general_call


def _in_turns(compile_for: Callable[[Any], Any], folder: KernelFolder) -> Callable[[Any], Any]:
    from numba.core import event

    # Numba raises this event only on a cache miss.
    hooks = {"on_start": lambda *_: _announce_compiling(), "on_end": lambda *_: None}
    announcer = type("Announcer", (event.Listener,), hooks)()
    lock = folder.lock(_TURN_SECONDS)

    def compile_in_turn(signature: Any) -> Any:
        with warming_up(), ExitStack() as turn:
            with suppress(OSError):  # The lock timed out, or the cache is read-only.
                turn.enter_context(lock)
            turn.enter_context(event.install_listener("numba:compile", announcer))
            if gc.isenabled():  # Numba makes many objects, and little garbage.
                gc.disable()
                turn.callback(gc.enable)
            if not folder.is_intact():
                folder.empty()
            turn.callback(folder.seal)
            try:
                return compile_for(signature)
            except (ImportError, AttributeError):
                folder.empty()  # Another release cached a signature with a class that has moved.
            except OSError:
                pass  # The cache could not be written, but numba has kept what it compiled.
            return compile_for(signature)

    return compile_in_turn


@cache
def _announce_compiling() -> None:
    logging.getLogger(__name__).info("Compiling for this machine. Only the first run waits for it.")
