"""Makes the inputs of the rows suite in a folder, and times their peers. Usage: rows.py tfidf|gower FOLDER QUERIES K"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from common import DATA, best, report


def definitions() -> list[str]:
    folder = DATA / ".packages" / "wordnet-base"
    if not (folder / "files").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "wordnet-base"], cwd=folder, check=True, capture_output=True)
        subprocess.run(["dpkg", "-x", next(folder.glob("*.deb")), folder / "files"], check=True)
    files = (folder / "files/usr/share/wordnet").glob("data.*")
    return sorted({line.split("|", 1)[1].strip() for path in files for line in path.read_text().splitlines() if "|" in line})


def tfidf(folder: Path, queries: int, k: int) -> None:
    """WordNet's definitions in random order, of which the last are the queries."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import NearestNeighbors

    matrix = TfidfVectorizer(dtype=np.float32).fit_transform(definitions())
    matrix = matrix[np.random.default_rng(7).permutation(matrix.shape[0])]
    for name in ("indptr", "indices", "data"):
        getattr(matrix, name).tofile(folder / name)
    report("columns", matrix.shape[1])
    model = NearestNeighbors(n_neighbors=k, metric="cosine", algorithm="brute").fit(matrix[:-queries])
    seconds, (distances, _) = best(lambda: model.kneighbors(matrix[-queries:]), 0)
    report("batch rate", queries / seconds)
    report("sum", distances[:, -1].astype(np.float64).sum())
    report("single rate", 1 / best(lambda: model.kneighbors(matrix[-1:]), 0.2)[0])


def gower(folder: Path, queries: int, k: int) -> None:
    """50,000 rows of 6 numbers, 3 categories and a boolean, with a twentieth of the cells missing."""
    random, size = np.random.default_rng(7), 50_000 + queries
    numbers = [random.lognormal(0, 0.2 * (1 + column), size) for column in range(6)]
    table = np.column_stack(numbers + [random.integers(0, kinds, size) for kinds in (3, 8, 40, 2)])
    table[random.random(table.shape) < 0.05] = np.nan
    table.tofile(folder / "table")
    rows = table[:-queries]
    scales = np.r_[np.nanmax(rows[:, :6], axis=0) - np.nanmin(rows[:, :6], axis=0), np.ones(4)]
    # Floats, one query at a time, so that all stays in the cache: the fastest numpy version that was found.
    columns = np.ascontiguousarray((rows / scales).T, np.float32)
    present = (~np.isnan(columns)).astype(np.float32)

    def last(query: np.ndarray) -> float:
        gaps = np.abs(columns - query[:, None])
        np.minimum(gaps[6:], 1, out=gaps[6:])
        shared = (~np.isnan(query)).astype(np.float32) @ present
        distances = np.fmax(gaps, 0, out=gaps).sum(axis=0) / shared
        return distances[np.argpartition(distances, k - 1)[k - 1]]

    asked = (table[-queries:] / scales).astype(np.float32)
    seconds, total = best(lambda: sum(float(last(query)) for query in asked), 0.5)
    report("batch rate", queries / seconds)
    report("single rate", queries / seconds)
    report("sum", total)


{"tfidf": tfidf, "gower": gower}[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
