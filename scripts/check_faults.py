"""Put saving and printing through real faults: python scripts/check_faults.py [KILLS]

Each fault strikes a process of this script's own, in a temporary folder. Needs Linux or macOS.
"""

import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from stonegaze import Encounter, FileError, stage

FORK = multiprocessing.get_context("fork")
NOBODY = 65534
COMMANDS = (["run", "--seed", "1"], ["rules"], ["schema", "save"], ["template"], ["check", "temple"])


def survives_kills(fights, path, kills):
    """A process saves two fights in turn until it is killed. The file must then be one of them, whole."""
    texts, dice, whole = [fight.dumps() for fight in fights], random.Random(1), 0

    def save_for_ever(ready):
        for fight, text in zip(fights, texts, strict=True):
            fight.dumps = lambda text=text: text  # so that nearly all its time goes on writing
        while True:
            for fight in fights:
                fight.save(path)
                ready.set()

    for _ in range(kills):
        (process := FORK.Process(target=save_for_ever, args=(ready := FORK.Event(),))).start()
        ready.wait()
        time.sleep(dice.uniform(0, 0.02))
        process.kill()
        process.join()
        whole += path.read_text(encoding="utf-8") in texts
    litter = list(path.parent.glob(".stonegaze-*"))
    print(f"Killed while saving: {whole} of {kills} saves whole; {len(litter)} kills left a temporary file.")
    for file in litter:
        file.unlink()
    return whole == kills


def refused(title, fight, path, harm, cause):
    def save():
        harm()
        try:
            fight.save(path)
        except FileError as error:
            sys.exit(cause not in str(error))
        sys.exit(1)

    before = path.read_bytes()
    (process := FORK.Process(target=save)).start()
    process.join()
    passed = process.exitcode == 0 and path.read_bytes() == before and list(path.parent.iterdir()) == [path]
    print(f"{title}: {'refused, and the earlier save is intact' if passed else 'FAILED'}.")
    return passed


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


def give_up_privileges():
    if os.geteuid() == 0:  # nothing is read-only to root
        os.setuid(NOBODY)


def command(arguments, **options):
    return subprocess.run([sys.executable, "-m", "stonegaze", *arguments], stderr=subprocess.PIPE, **options)


def into_a_closed_pipe(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = command(arguments, stdout=writing)
    os.close(writing)
    return (done.returncode, done.stderr) == (0, b"")


def onto_a_full_disk(arguments, file):
    with file.open("wb") as output:
        output.write(bytes(100))
        output.flush()
        done = command(arguments, env=os.environ | {"LC_ALL": "C"}, stdout=output, preexec_fn=fill_the_disk)
    return (done.returncode, done.stderr) == (2, b"the output cannot be written: file too large\n")


def main(kills="200"):
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as name:
        folder, fights = Path(name), [stage("temple", seed=seed) for seed in (1, 2)]
        path = folder / "fight.json"
        results = [survives_kills(fights, path, int(kills))]
        results.append(refused("Full disk", fights[0], path, fill_the_disk, "file too large"))
        for title, folder_mode, file_mode, cause in (
            ("Read-only folder", 0o555, 0o666, "permission denied"),
            ("Read-only save", 0o777, 0o444, "read-only"),
        ):
            path.chmod(file_mode)
            folder.chmod(folder_mode)
            results.append(refused(title, fights[0], path, give_up_privileges, cause))
        folder.chmod(0o700)
        path.unlink()
        quiet = [into_a_closed_pipe(each) for each in (*COMMANDS, [*COMMANDS[0], "--save", str(path)])]
        print(f"Closed pipe: {sum(quiet)} of {len(quiet)} commands end quietly.")
        results += [*quiet, Encounter.load(path).over]
        clear = [onto_a_full_disk(each, folder / "output") for each in COMMANDS]
        print(f"Output to a full disk: {sum(clear)} of {len(clear)} commands say so in one line.")
    return 0 if all((*results, *clear)) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
