"""Python imports this before a student's program, in a seeded run and in one that is to explain a failure."""
import os
import sys


def repeat_chance(seed):
    import random
    import time

    source = random.Random("grade %d" % seed)
    real_seed, real_sleep = random.Random.seed, time.sleep

    def seed_from_source(self, a=None, *rest, **named):
        # The date comes from a clock that Python code cannot replace.
        is_date = hasattr(a, "microsecond") or (isinstance(a, float) and a > 1.6e9)
        real_seed(self, source.getrandbits(64) if a is None or is_date else a, *rest, **named)

    random.Random.seed = seed_from_source
    random.seed = random._inst.seed
    random.seed(seed)
    os.urandom = random._urandom = lambda size: bytes(source.getrandbits(8) for _ in range(size))

    # As in seed.c, the clock moves a microsecond at each reading, and by each sleep.
    now = [source.randrange(10**18, 15 * 10**17)]

    def time_ns():
        now[0] += 1000
        return now[0]

    def sleep(seconds):
        real_sleep(seconds)
        now[0] += int(seconds * 1e9)

    # A plain function would become a method where a library keeps it in a class.
    from functools import partial

    time.time_ns, time.time, time.sleep = partial(time_ns), partial(lambda: time_ns() / 1e9), partial(sleep)


def watch_for_hang():
    """Prints where the program is when it is warned that its time is up. The words are those of watch.cpp."""
    import builtins
    import faulthandler
    import signal

    faulthandler.register(signal.SIGQUIT, all_threads=False, chain=True)
    reads_at_end = [0]

    def count_read_at_end():
        reads_at_end[0] += 1
        if reads_at_end[0] == 1000:
            os.write(2, b"\ngrade: reading after the end of the input\n")

    def watched(read):
        def watched_read(*arguments):
            try:
                text = read(*arguments)
            except EOFError:
                count_read_at_end()
                raise
            if text == "" and read is not real_input:
                count_read_at_end()
            return text

        return watched_read

    real_input = builtins.input
    builtins.input = watched(real_input)
    sys.stdin.readline, sys.stdin.read = watched(sys.stdin.readline), watched(sys.stdin.read)


if "GRADE_SEED" in os.environ:
    repeat_chance(int(os.environ["GRADE_SEED"]))
if "GRADE_WATCH" in os.environ:
    watch_for_hang()
