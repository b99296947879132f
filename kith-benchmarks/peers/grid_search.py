"""Chooses k from 1 to 30 by five folds with standard scaling, on all cores. Usage: grid_search.py SET ROWS"""

import sys

from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from common import best, load, report


def main(data_set: str, count: str) -> None:
    rows, labels = load(data_set, "base")[: int(count)], load(data_set, "base-labels")[: int(count)]
    pipeline = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier())])
    search = GridSearchCV(pipeline, {"knn__n_neighbors": range(1, 31)}, cv=5, n_jobs=-1)
    report("seconds", best(lambda: search.fit(rows, labels))[0])
    for k, score in enumerate(search.cv_results_["mean_test_score"], start=1):
        report(f"accuracy {k}", score)


if __name__ == "__main__":
    main(*sys.argv[1:])
