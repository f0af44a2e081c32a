"""The long run of the fuzzer: `python -m tests.bench.fuzz [--seconds N] [--seed N] [TARGET...]`, on Unix.

Each parser gets spoilt inputs for half its time. For the rest it gets inputs in which one piece is repeated, and one
that takes over 30 times as long at ten times the length is a finding too. The input of each finding is saved.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from structlog.testing import capture_logs

from tests.fuzz.mutation import mutated, pumped
from tests.fuzz.targets import TARGETS

LENGTH = 30_000
NOTICEABLE = 0.15  # Seconds of CPU, as are the next.
PATIENCE = 3
STEEPEST = 30


class Overrun(BaseException):
    """No parser catches this."""


def overrun(*_):
    raise Overrun


def seconds_for(target, text, patience=PATIENCE):
    began = time.process_time()
    signal.setitimer(signal.ITIMER_VIRTUAL, patience)
    try:
        with capture_logs():
            target.check(text)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - began


def place_of(error):
    frames = traceback.extract_tb(error.__traceback__)
    ours = [each for each in frames if not {"tests", "site-packages"} & set(Path(each.filename).parts)]
    frame = next((each for each in reversed(ours) if "webmorph" in each.filename), frames[-1])
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"


def findings_of(target, chance, seconds):
    """The number of inputs tried, and the shortest one for each place that failed."""
    found, count, began = {}, 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        seed, count = chance.choice(target.seeds), count + 1
        try:
            if spent < seconds / 2:
                seconds_for(target, text := mutated(seed, chance))
                continue
            grown = pumped(seed, chance)
            long = seconds_for(target, text := grown(LENGTH))
            if long > NOTICEABLE and long > STEEPEST * seconds_for(target, grown(LENGTH // 10)):
                seconds_for(target, text, long / 2)  # Stopping it halfway shows where the time goes.
        except (Exception, Overrun) as error:
            if len(text) < len(found.setdefault(place := place_of(error), text)):
                found[place] = text
    return count, found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS))
    parser.add_argument("--seconds", type=float, default=20, help="of CPU, for each target")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, overrun)
    folder, inputs, findings = None, 0, 0
    for name in options.targets:
        for seed in TARGETS[name].seeds:
            TARGETS[name].check(seed)  # Imports are not the parser's time.
        count, found = findings_of(TARGETS[name], random.Random(f"{name} {options.seed}"), options.seconds)
        print(f"{name}: {count:,} inputs", flush=True)
        inputs += count
        for place, text in found.items():
            folder, findings = folder or tempfile.mkdtemp(prefix="fuzz-"), findings + 1
            (path := Path(folder, f"{name}-{findings}")).write_bytes(text.encode(errors="surrogatepass"))
            print(f"  {place}: {path}", flush=True)
    print(f"{inputs:,} inputs to {len(options.targets)} parsers: {findings} findings")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
