"""Checks that a product respects what a Python program has set for its process. The argument
names one check, since each needs a new process."""
import os
import signal
import sys

# This comes first, because importing NumPy already calls the BLAS.
caught = []
signal.signal(signal.SIGUSR1, lambda number, _: caught.append(number))

import numpy as np
from threadpoolctl import ThreadpoolController, threadpool_limits


def square(order, element=1.0):
    a = np.full((order, order), element)
    return a @ a


def cpu_ticks():
    """Each thread's user and system time, which other load on the machine does not change."""
    ticks = {}
    for thread in os.listdir("/proc/self/task"):
        with open(f"/proc/self/task/{thread}/stat") as stat:
            ticks[int(thread)] = sum(map(int, stat.read().rpartition(")")[2].split()[11:13]))
    return ticks


def one_thread_multiplies():
    before = cpu_ticks()
    square(3000)
    spent = {thread: ticks - before.get(thread, 0) for thread, ticks in cpu_ticks().items()}
    print("ticks by thread:", spent)
    # An idle thread of a pool spins for a moment. One that shares the work matches the caller.
    own = spent.pop(os.getpid())
    return all(ticks < own / 3 for ticks in spent.values())


def first_limit():
    with threadpool_limits(1):
        return one_thread_multiplies()


def earlier_controller():
    controller = ThreadpoolController()
    square(300)
    with controller.limit(limits=1):
        return one_thread_multiplies()


def overflow():
    try:
        with np.errstate(over="raise"):
            square(8, 1e200)
    except FloatingPointError:
        return True
    return False


def handler():
    square(8)
    signal.raise_signal(signal.SIGUSR1)
    return caught == [signal.SIGUSR1]


def hangup():
    """Under nohup. A second signal shows up a handler that gives way after the first."""
    for _ in range(2):
        square(8)
        signal.raise_signal(signal.SIGHUP)
    return (square(9) == 9).all()


print("right" if globals()[sys.argv[1]]() else "wrong")
