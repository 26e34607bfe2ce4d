"""Running tests in a forked process: once to see which lines each reaches, and then against each mutant."""

import inspect
import os
import pickle
import resource
import signal
import sys
import tempfile
import time
import traceback
import zlib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

import hypothesis
import pytest

_OPTIONS = ("-q", "--tb=no", "-p", "no:cacheprovider", "-p", "no:unraisableexception", "-W", "ignore")
_MEMORY = 3 << 30
_HANG_FACTOR, _HANG_GRACE = 10, 2
"""A test hangs once it has taken this many times its traced CPU time, and this many seconds more."""
_LONGEST_IMPORT = 30  # seconds


class Trace(NamedTuple):
    """What a test did on the unmutated source."""

    serial: int
    """It rises with each test traced, so that a survivor need only meet those that came after it was tried."""
    digest: int
    seconds: float
    lines: dict[str, int]
    """For each file, a bit for each line reached."""


def forked(work: Callable[[Callable[[object], None]], None]) -> tuple[Any, int]:
    """The last thing that `work` told in a child, and the child's exit code.

    The parent never imports the package, so each child runs its import-time code afresh and starts with empty caches.
    """
    sys.stdout.flush()
    with tempfile.TemporaryFile(buffering=0) as told:

        def tell(news: object) -> None:
            told.seek(0)
            told.write(pickle.dumps(news))

        tell(None)
        if not (child := os.fork()):
            try:
                os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
                unshrunk = hypothesis.Phase.explicit, hypothesis.Phase.generate
                hypothesis.settings.register_profile("unshrunk", phases=unshrunk)
                hypothesis.settings.load_profile("unshrunk")
                work(tell)
                os._exit(0)
            except BaseException:
                traceback.print_exc()
            os._exit(1)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        told.seek(0)
        return pickle.load(told), code


@cache
def _digest(test: Callable[..., None]) -> int:
    return zlib.crc32(inspect.getsource(test).encode())


class Tracer:
    """A pytest plugin that runs the tests which are new or changed, and notes the lines that each reaches."""

    def __init__(self, paths: list[str], known: dict[str, Trace]) -> None:
        self._paths = {str(Path(path).resolve()): path for path in paths}
        self._known = known
        self._serial = max((trace.serial for trace in known.values()), default=0)
        self._lines: dict[str, int] = defaultdict(int)
        self._caches: set[Any] = set()
        self._file: Path | None = None
        self.traces: dict[str, Trace] = {}
        self.failures: list[str] = []

    def _reach(self, code: CodeType, line: int) -> object:
        if path := self._paths.get(code.co_filename):
            self._lines[path] |= 1 << line
        return sys.monitoring.DISABLE  # until the next test, which is what makes this cheap

    def run(self, tests: list[str]) -> None:
        if (status := pytest.main([*_OPTIONS, *tests], [self])) and not self.failures:
            self.failures.append(f"pytest ended with {status!r}")

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        for item in items:
            if (trace := self._known.get(item.nodeid)) and trace.digest == _digest(item.function):
                self.traces[item.nodeid] = trace
        items[:] = [item for item in items if item.nodeid not in self.traces]
        ours = [module for module in list(sys.modules.values()) if getattr(module, "__file__", None) in self._paths]
        self._caches = {value for module in ours for value in vars(module).values() if hasattr(value, "cache_clear")}
        tool = sys.monitoring.COVERAGE_ID
        sys.monitoring.use_tool_id(tool, "mutants")
        sys.monitoring.register_callback(tool, sys.monitoring.events.LINE, self._reach)
        sys.monitoring.set_events(tool, sys.monitoring.events.LINE)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.traces and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Function):
        # Only the first test to ask would reach what lies behind a cache. The geometry's tables are slow to build.
        for remembered in self._caches:
            if item.path != self._file or ".geometry." not in remembered.__module__:
                remembered.cache_clear()
        self._file = item.path
        self._lines = defaultdict(int)
        sys.monitoring.restart_events()
        began = time.process_time()
        result = yield
        if item.nodeid not in self.failures:
            self._serial += 1
            seconds = time.process_time() - began
            self.traces[item.nodeid] = Trace(self._serial, _digest(item.function), seconds, dict(self._lines))
        return result

    def pytest_runtest_logreport(self, report: pytest.TestReport | pytest.CollectReport) -> None:
        if report.failed:
            self.failures.append(report.nodeid)

    pytest_collectreport = pytest_runtest_logreport


class Trial:
    """A pytest plugin that runs tests in a given order, until one fails or hangs, or the CPU time is spent."""

    def __init__(self, traces: dict[str, Trace], tell: Callable[[object], None]) -> None:
        self._traces, self._tell = traces, tell
        self._tests: list[str] = []
        self._until = 0.0
        self._ran = 0

    def run(self, batches: list[list[str]], cap: float) -> None:
        """A batch is collected only if those before it pass. All but the last leave half of the time to it."""
        for self._tests in filter(None, batches):
            self._until = cap if self._tests is batches[-1] else cap / 2
            self._begin("import", _LONGEST_IMPORT)
            files = dict.fromkeys(test.partition("::")[0] for test in self._tests)
            if pytest.main([*_OPTIONS, "-x", *files], [self]):
                return
        self._tell({"ran": self._ran})

    def _begin(self, what: str, seconds: float) -> None:
        self._tell({"ran": self._ran, "by": what})
        signal.setitimer(signal.ITIMER_PROF, seconds)  # its signal ends the process, even inside C code

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        found = {item.nodeid: item for item in items}
        items[:] = [found[test] for test in self._tests if test in found]

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for item, following in zip(session.items, [*session.items[1:], None], strict=False):
            if session.testsfailed or time.process_time() > self._until:
                break
            self._ran += 1
            self._begin(item.nodeid, _HANG_FACTOR * self._traces[item.nodeid].seconds + _HANG_GRACE)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        return True


def plant(code: CodeType) -> None:
    """Have this process import `code` in place of what its file holds."""
    read = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda self, name: code if self.path == code.co_filename else read(self, name)
