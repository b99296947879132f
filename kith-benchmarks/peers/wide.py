"""Times SciPy and scikit-learn on the cells of the wide suite. Usage: wide.py FOLDER

Each line of input is `METRIC ASK N RADIUS THREADS`, about rows.npy and queries.npy in the folder. Each reply ends with
an empty line. Workload.java says what an ask means, and what its checksum is.
"""

import sys
from pathlib import Path

import numpy as np
from common import best, report
from scipy.sparse import csr_array, issparse
from scipy.spatial import cKDTree
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

EARTH = 6_371_008.8
POWERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf, "cosine": 2, "haversine": 2, "mahalanobis": 2, "gower": 1}
SECONDS = 0.15
FILTERED_K = 10


class Space:
    """A metric as the peers run it fastest: cosine and haversine become Euclidean distances between unit vectors,
    Mahalanobis between whitened rows, and Gower's distance over numbers a Manhattan distance between scaled ones."""

    def __init__(self, metric: str, rows: np.ndarray) -> None:
        self.metric, self.dimensions = metric, rows.shape[1]
        self.is_sparse = issparse(rows)
        self.power = 0 if self.is_sparse else float(metric.partition(":")[2] or POWERS.get(metric, 0))

    def fit(self, rows: np.ndarray) -> np.ndarray:
        if self.metric == "mahalanobis":
            self.whitening = np.linalg.inv(np.linalg.cholesky(np.cov(rows.T))).T.astype(rows.dtype)
        if self.metric == "gower":
            self.scales = 1 / np.ptp(rows, axis=0) / self.dimensions
        return self.embed(rows)

    def embed(self, rows: np.ndarray) -> np.ndarray:
        if self.is_sparse:
            return rows
        if self.metric == "mahalanobis":
            return rows @ self.whitening
        if self.metric == "gower":
            return rows * self.scales
        if self.metric == "jaccard":
            return rows != 0
        if self.metric == "cosine":
            return rows / np.linalg.norm(rows, axis=1, keepdims=True)
        if self.metric == "haversine":
            north, east = np.radians(rows, dtype=np.float64).T
            return np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])
        return rows

    def radius(self, distance: float) -> float:
        return {"cosine": abs(2 * distance) ** 0.5, "haversine": 2 * np.sin(distance / EARTH / 2)}.get(self.metric, distance)

    def distances(self, found: np.ndarray) -> np.ndarray:
        if self.metric == "cosine" and not self.is_sparse:
            return found**2 / 2
        if self.metric == "haversine":
            return 2 * EARTH * np.arcsin(found / 2)
        return found * self.dimensions if self.metric == "hamming" else found


class SciPy:
    def __init__(self, rows: np.ndarray, space: Space, threads: int) -> None:
        self.tree = cKDTree(rows, balanced_tree=False, compact_nodes=False)
        self.options = {"p": space.power, "workers": threads}

    def last(self, queries: np.ndarray, k: int) -> np.ndarray:
        return self.tree.query(queries, k, **self.options)[0].reshape(-1, k)[:, -1]

    def within(self, queries: np.ndarray, radius: float) -> int:
        return sum(map(len, self.tree.query_ball_point(queries, radius, return_sorted=False, **self.options)))

    def count(self, queries: np.ndarray, radius: float) -> int:
        return self.tree.query_ball_point(queries, radius, return_length=True, **self.options).sum()

    def pairs(self, _: np.ndarray, radius: float) -> int:
        return len(self.tree.query_pairs(radius, self.options["p"], output_type="ndarray"))


class ScikitLearn:
    def __init__(self, rows: np.ndarray, space: Space, threads: int) -> None:
        metric = {"p": space.power} if space.power else {"metric": space.metric}
        self.model = NearestNeighbors(algorithm="brute", n_jobs=threads, **metric).fit(rows)

    def last(self, queries: np.ndarray, k: int) -> np.ndarray:
        return self.model.kneighbors(queries, k)[0][:, -1]

    def within(self, queries: np.ndarray, radius: float) -> int:
        return sum(map(len, self.model.radius_neighbors(queries, radius, return_distance=False)))

    count = within

    def pairs(self, rows: np.ndarray, radius: float) -> int:
        return (self.within(rows, radius) - len(rows)) // 2


class Numpy:
    """For the dot product, which neither library offers."""

    def __init__(self, rows: np.ndarray, *_) -> None:
        self.rows = rows

    def last(self, queries: np.ndarray, k: int) -> np.ndarray:
        blocks = np.array_split(queries, -(-len(queries) // 100))
        return np.concatenate([-np.partition(block @ self.rows.T, -k)[:, -k] for block in blocks])


def tree_prunes(space: Space, rows: np.ndarray) -> bool:
    """Whether a tree comes near a scan on a sample. Its lead only grows with the rows, so the margin is wide."""
    sample, queries = space.fit(rows[:20_000]), space.embed(rows[-50:])
    tree, scan = (peer(sample, space, 1) for peer in (SciPy, ScikitLearn))
    return best(lambda: tree.last(queries, 10), 0)[0] < 8 * best(lambda: scan.last(queries, 10), 0.01)[0]


def peers(space: Space, rows: np.ndarray, ask: str, n: int) -> dict[str, type]:
    """Leaves out a tree or a scan only where it is many times slower than the other."""
    if space.metric == "dot":
        return {"numpy": Numpy}
    tree = space.power and (space.dimensions <= 8 or (space.dimensions <= 40 and tree_prunes(space, rows)))
    scan = not tree or space.dimensions > 8 or rows.shape[0] <= 1000 * (n if ask == "filter" else 1)
    return ({"SciPy": SciPy} if tree else {}) | ({"scikit-learn": ScikitLearn} if scan else {})


def answer(index, space: Space, rows: np.ndarray, queries: np.ndarray, ask: str, n: int, radius: float) -> float:
    if ask in ("within", "count", "pairs"):
        return getattr(index, ask)(rows if ask == "pairs" else space.embed(queries), space.radius(radius))
    if ask == "self":
        last = index.last(rows, n + 1)
    elif ask == "single":
        last = np.concatenate([index.last(query[None], n) for query in space.embed(queries)])
    else:
        last = index.last(space.embed(queries), FILTERED_K if ask == "filter" else n)
    return space.distances(last.astype(np.float64)).sum()


def measure(folder: Path, metric: str, ask: str, n: int, radius: float, threads: int) -> None:
    raw, queries = np.load(folder / "rows.npy"), np.load(folder / "queries.npy")
    if np.count_nonzero(raw) < raw.size / 20:
        raw, queries = csr_array(raw), csr_array(queries)
    space = Space(metric, raw)
    wholes = []
    for name, peer in peers(space, raw, ask, n).items():

        def build():
            rows = space.fit(np.ascontiguousarray(raw[::n]) if ask == "filter" else raw)
            return peer(rows, space, threads), rows

        building, (index, rows) = best(build, SECONDS / 3)
        searching, checksum = best(lambda: answer(index, space, rows, queries, ask, n, radius), SECONDS)
        wholes.append(building + searching)
        # Neither library filters, so each search must first index the rows that pass.
        report(f"{name} search", wholes[-1] if ask == "filter" else searching)
    report("whole", min(wholes))
    report("checksum", checksum)


for line in sys.stdin:
    metric, ask, n, radius, threads = line.split()
    ask = "filter" if ask == "store" else ask  # the peers have neither keys nor attributes
    with threadpool_limits(int(threads)):
        measure(Path(sys.argv[1]), metric, ask, int(n), float(radius), int(threads))
    print(flush=True)
