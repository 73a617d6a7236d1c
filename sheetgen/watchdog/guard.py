"""Ends a process that is stuck inside one call of Python's own, where nothing can interrupt it.

A template can bring that about, by comparing two lists that are nested deeply.

This is a program, given the process's id and a number of seconds. A process at work sends it a line
several times a second, with the refusal to show if no other follows. One at rest sends a blank one.
"""

import ast
import os
import signal
import sys
import threading
import time

_STEP = 0.1  # seconds


def main(process: int, seconds: float) -> None:
    """Read the process's lines, and end it if it falls silent while at work."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    refusal, silence = "", 0.0

    def wait_for_silence() -> None:
        nonlocal silence
        # Steps are counted, and the clock isn't read, since both may have been suspended.
        while not refusal or silence < seconds:
            time.sleep(_STEP)
            silence += _STEP
        print(ast.literal_eval(refusal), file=sys.stderr, flush=True)
        os.kill(process, signal.SIGTERM)

    threading.Thread(target=wait_for_silence, daemon=True).start()
    for line in sys.stdin:
        refusal, silence = line.strip(), 0.0


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
