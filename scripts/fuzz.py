"""Fuzz one reader with atheris: python scripts/fuzz.py READER [CPU_SECONDS] [SEED]

A fault is an exception other than `StonegazeError`, an input that takes over five seconds or 2 GB, a program started,
or a write outside the scratch folder. The first input of each kind of fault is kept in build/fuzz/, and
`python scripts/fuzz.py READER FILE` runs it again. Needs the `fuzz` extra, and Linux or macOS.
"""

import os
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zlib
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
sys.dont_write_bytecode = True

with atheris.instrument_imports(include=["stonegaze.formats", "stonegaze.engine.dice"], enable_loader_override=False):
    from fuzz_targets import READERS

from fuzz_mutations import mutated  # noqa: E402

from stonegaze import StonegazeError  # noqa: E402

PATIENCE = 5  # seconds of CPU, with instrumentation
MEMORY = 2 << 30
KEPT = ROOT / "build" / "fuzz"
_RUNS_CODE = ("os.system", "os.exec", "os.posix_spawn", "subprocess.Popen", "pickle.find_class", "socket.")


class Breach(BaseException):
    """No reader's `except` may swallow it."""


class Guard:
    """While it is on, an input can reach only the scratch folder, and read only what Python and we install."""

    def __init__(self, scratch):
        self.on, self.scratch = False, scratch
        self.readable = (scratch, ROOT, Path(sys.prefix).resolve(), Path(sys.base_prefix).resolve())
        sys.addaudithook(self.audit)

    def audit(self, event, arguments):
        if self.on and event.startswith(_RUNS_CODE):
            raise Breach(event)
        if self.on and event in ("open", "os.scandir", "os.mkdir") and isinstance(arguments[0], str | Path):
            path = Path(os.path.realpath(arguments[0]))
            writes = event == "os.mkdir" or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
            if writes and not path.is_relative_to(self.scratch / "out"):
                raise Breach(f"a write to {path}")
            if not any(map(path.is_relative_to, self.readable)):
                raise PermissionError(13, "outside the scratch folder")


def too_slow(*_):
    raise Breach("too slow")


class Campaign:
    def __init__(self, name, scratch):
        self.name, self.scratch, self.guard = name, scratch, Guard(scratch)
        self.inputs, self.accepted, self.faults = 0, 0, set()

    def attempt(self, data):
        (file := self.scratch / "input").unlink(missing_ok=True)  # truncating it would wait for the disk
        file.write_bytes(data)
        self.inputs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
        self.guard.on = True
        try:
            READERS[self.name].read(file, self.scratch / "out")
            self.accepted += 1
        except StonegazeError as error:
            str(error)
        finally:
            self.guard.on = False
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def note(self, data):
        try:
            self.attempt(data)
        except (Exception, Breach) as error:
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "scripts" not in frame.filename]
            place = f"{Path(ours[-1].filename).name}:{ours[-1].lineno}" if ours else ""
            if (kind := (type(error), place)) not in self.faults:
                self.faults.add(kind)
                KEPT.mkdir(parents=True, exist_ok=True)
                (file := KEPT / f"{self.name}-{zlib.crc32(data):08x}").write_bytes(data)
                print(f"FAULT {file.name} {place} {error!r:.200}", flush=True)

    def run(self, seconds, seed):
        (corpus := self.scratch / "corpus").mkdir()
        for number, sample in enumerate(READERS[self.name].samples()):
            (corpus / str(number)).write_bytes(sample)
        until = time.process_time() + seconds

        def one(data):
            self.note(data)
            if time.process_time() > until:
                print(
                    f"| {self.name} | {seconds} | {self.inputs:,} | {self.accepted:,} | {len(self.faults)} |",
                    flush=True,
                )
                shutil.rmtree(self.scratch)
                os._exit(bool(self.faults))  # libFuzzer never returns

        options = [f"-seed={seed}", "-max_len=200000", "-verbosity=0", "-rss_limit_mb=0", "-len_control=0"]
        options += ["-mutate_depth=1", "-cross_over=0", str(corpus)]  # piled up, changes leave nothing that parses
        atheris.Setup([sys.argv[0], *options], one, custom_mutator=mutated)
        atheris.Fuzz()


def main(name="", amount="60", seed="1"):
    if name not in READERS:
        sys.exit(f"{__doc__}\nREADER is one of: {', '.join(READERS)}")
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGVTALRM, too_slow)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        campaign = Campaign(name, Path(folder).resolve())
        campaign.run(int(amount), int(seed)) if amount.isdigit() else campaign.attempt(Path(amount).read_bytes())


if __name__ == "__main__":
    main(*sys.argv[1:])
