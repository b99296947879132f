"""Times the native KD-trees on one data set. Usage: trees.py SET K..."""

import ctypes
import sys
from collections.abc import Callable

import numpy as np
import pykdtree.kdtree
import scipy.spatial
from common import DATA, best, load, report

NANOFLANN = ctypes.CDLL(str(DATA / ".peers" / "libnanoflann.so"))
NANOFLANN.tree_build.restype = ctypes.c_void_p


class Nanoflann:
    def __init__(self, rows: np.ndarray, leaf: int) -> None:
        self.tree = ctypes.c_void_p(NANOFLANN.tree_build(rows.ctypes, *rows.shape, leaf))
        if not self.tree:
            raise ValueError(f"nanoflann.cpp has no tree of {rows.shape[1]} dimensions")

    def __del__(self) -> None:
        NANOFLANN.tree_free(self.tree)

    def query(self, queries: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Squared distances and ids."""
        squares, ids = np.empty((len(queries), k)), np.empty((len(queries), k), np.uint32)
        NANOFLANN.tree_search(self.tree, queries.ctypes, len(queries), k, ids.ctypes, squares.ctypes)
        return squares, ids


# Each library counts with the best of its settings, for the build and for each k apart.
BUILDERS: dict[str, list[Callable]] = {
    "nanoflann": [lambda rows: Nanoflann(rows, 10), lambda rows: Nanoflann(rows, 24)],
    "pykdtree": [pykdtree.kdtree.KDTree],
    "SciPy": [scipy.spatial.KDTree, lambda rows: scipy.spatial.KDTree(rows, 16, False, balanced_tree=False)],
}


def main(data_set: str, *ks: str) -> None:
    rows, queries = load(data_set, "base"), load(data_set, "queries")
    for name, builders in BUILDERS.items():
        builds = [best(lambda: build(rows), 0.5) for build in builders]
        report(f"{name} build", min(seconds for seconds, _ in builds))
        for k in map(int, ks):
            runs = [best(lambda: tree.query(queries, k)[1], 0.7) for _, tree in builds]
            seconds, ids = min(runs, key=lambda run: run[0])
            report(f"{name} {k} rate", len(queries) / seconds)
            report(f"{name} {k} sum", np.linalg.norm(rows[ids.reshape(-1, k)] - queries[:, None], axis=2).max(axis=1).sum())


main(*sys.argv[1:])
