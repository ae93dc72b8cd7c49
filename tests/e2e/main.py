"""Runs the end-to-end tests, with cmocka's kind of output. ONLY=word picks some by name, and
EXCEPT="word..." leaves some out. TEST_JOBS=n runs n at a time, each on its own share of the CPUs,
and then those marked `alone`, one after another."""

import concurrent.futures
import functools
import io
import multiprocessing
import os
import sys
import time
import unittest


class Lines(unittest.TextTestResult):
    def startTest(self, test):
        super().startTest(test)
        self.began, self.before = time.monotonic(), (self.trouble(), len(self.skipped))
        self.say("[ RUN      ]", test.id())

    def say(self, *words):
        print(*words, file=self.stream, flush=True)

    def trouble(self):
        return len(self.failures) + len(self.errors)

    def stopTest(self, test):
        super().stopTest(test)
        if self.trouble() > self.before[0]:
            self.say("[  FAILED  ]", test.id())
        elif len(self.skipped) > self.before[1]:
            self.say("[  SKIPPED ]", f"{test.id()}: {self.skipped[-1][1]}")
        else:
            self.say("[       OK ]", f"{test.id()} ({time.monotonic() - self.began:.1f} s)")


def flattened(suite):
    for item in suite:
        yield from flattened(item) if isinstance(item, unittest.TestSuite) else [item]


@functools.lru_cache(maxsize=None)
def chosen():
    """The same list in every process."""
    unwanted = os.environ.get("EXCEPT", "").split()
    return [test for test in flattened(unittest.defaultTestLoader.discover(os.path.dirname(__file__)))
            if os.environ.get("ONLY", "") in test.id() and not any(word in test.id() for word in unwanted)]


def runs_alone(test):
    return getattr(getattr(test, test.id().rpartition(".")[2], None), "runs_alone", False)


def run(index, output):
    result = Lines(output, descriptions=False, verbosity=0)
    chosen()[index].run(result)
    for test, trace in result.errors + result.failures:
        result.say(f"{test.id()}\n{trace}")
    return result.wasSuccessful()


def take_cpus(shares):
    os.sched_setaffinity(0, shares.get())


def run_in_a_job(index):
    output = io.StringIO()
    return run(index, output), output.getvalue()


def run_side_by_side(indices, cpus, jobs):
    """Yields whether each passed. A fresh process has its own cache, and sees only its own CPUs."""
    context = multiprocessing.get_context("spawn")
    shares = context.SimpleQueue()
    for job in range(jobs):
        shares.put(cpus[len(cpus) * job // jobs:len(cpus) * (job + 1) // jobs])
    with concurrent.futures.ProcessPoolExecutor(jobs, context, take_cpus, (shares,)) as pool:
        futures = [pool.submit(run_in_a_job, index) for index in indices]
        try:
            for future in concurrent.futures.as_completed(futures):
                passed, output = future.result()
                print(output, end="", flush=True)
                yield passed
        finally:  # after Ctrl-C, the pool would go on to the rest
            for future in futures:
                future.cancel()


def main():
    cpus = sorted(os.sched_getaffinity(0))
    jobs = os.environ.get("TEST_JOBS") or "1"
    if not jobs.isdecimal() or not 1 <= int(jobs) <= len(cpus):
        sys.exit(f"TEST_JOBS={jobs}: give a number from 1 to {len(cpus)}, as each job needs a CPU of its own")
    together = [index for index, test in enumerate(chosen()) if int(jobs) > 1 and not runs_alone(test)]
    verdicts = list(run_side_by_side(together, cpus, int(jobs))) if together else []
    verdicts += [run(index, sys.stdout) for index in range(len(chosen())) if index not in together]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
