"""What processes use, on any system. Memory is in megabytes."""

import sys
import time

import psutil

if sys.platform == "win32":
    children_seconds = time.perf_counter  # Windows keeps no account of children, so the clock stands in

    def peak():
        return psutil.Process().memory_info().peak_wset / 1e6

else:
    import resource

    def children_seconds():
        """The processor time of those that have ended."""
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def peak():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            1e6 if sys.platform == "darwin" else 1e6 / 1024
        )


def resident(pid=None):
    """Of a process, by default this one, and all its children."""
    process = psutil.Process(pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


def seconds_of(pid):
    """The processor time of a process that is still running."""
    return sum(psutil.Process(pid).cpu_times()[:2])
