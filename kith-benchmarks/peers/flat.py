"""Times exact search in many dimensions on one data set. Usage: flat.py SET QUERIES K"""

import sys

import faiss
import numpy as np
from common import best, load, report


def main(data_set: str, count: str, k: str) -> None:
    rows, queries = load(data_set, "base"), load(data_set, "queries")[: int(count)]
    index = faiss.IndexFlatL2(rows.shape[1])
    index.add(rows)
    seconds, (_, ids) = best(lambda: index.search(queries, int(k)), 2.5)
    report("batch rate", len(queries) / seconds)
    report("sum", np.linalg.norm(rows[ids].astype(np.float64) - queries[:, None], axis=2).max(axis=1).sum())

    # The product alone, with no norms and no selection, is a floor for any single search that reads all the floats.
    products = np.empty(len(rows), rows.dtype)
    report("single rate", 1 / best(lambda: np.matmul(rows, queries[0], out=products))[0])


main(*sys.argv[1:])
