"""What the Python peers share: data, timing, and the `name=value` lines that the Java side reads."""

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

DATA = Path(os.environ["KNN_DATA"])

Result = TypeVar("Result")


def load(data_set: str, part: str) -> np.ndarray:
    return np.load(DATA / data_set / f"{part}.npy")


def best(work: Callable[[], Result], seconds: float = 1.0) -> tuple[float, Result]:
    """The shortest time of as many runs as start within `seconds`, and the last run's result."""
    times: list[float] = []
    while True:
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
        if sum(times) >= seconds:
            return min(times), result


def report(name: str, value: float) -> None:
    print(f"{name}={float(value)!r}", flush=True)
