"""Ends a process that is stuck inside one call of Python's own, where nothing can interrupt it.
A template can bring that about, by comparing two lists that are nested deeply.

It is a program, given the process's id and a number of seconds. A process at work sends it a line
several times a second, with the refusal to show if no other follows. One at rest sends a blank one.
"""

import ast
import os
import signal
import sys
import threading
import time


def main(process: int, seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    refusal, silence = "", 0

    def count() -> None:
        nonlocal silence
        while not refusal or silence < seconds * 10:  # in steps, as both may have been suspended
            time.sleep(0.1)
            silence += 1
        print(ast.literal_eval(refusal), file=sys.stderr, flush=True)
        os.kill(process, signal.SIGTERM)

    threading.Thread(target=count, daemon=True).start()
    for line in sys.stdin:
        silence, refusal = 0, line.strip()


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
