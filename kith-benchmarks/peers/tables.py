"""Tunes a scikit-learn k-NN on a folder of datasets/tables, and scores it on the held-out rows.

Usage: tables.py FOLDER [boosting]. The loss is the mean squared error or, for classes, the Brier score summed over them.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from common import report

GRID = {"n_neighbors": [1, 3, 5, 7, 11, 15, 21, 31, 45, 65, 101], "weights": ["uniform", "distance"]}


def main(folder: str, model: str = "neighbors") -> None:
    target, task = (Path(folder) / "target").read_text().split()
    train, test = (pd.read_csv(Path(folder) / name) for name in ("train.csv", "test.csv"))
    numbers = [name for name in train.select_dtypes("number") if name != target]
    texts = [name for name in train if name != target and name not in numbers]
    for table in (train, test):
        table[texts] = table[texts].astype(object).fillna("missing").astype(str)
    encode = ColumnTransformer([
        ("numbers", make_pipeline(SimpleImputer(), StandardScaler()), numbers),
        ("texts", OneHotEncoder(handle_unknown="ignore", sparse_output=False), texts),
    ]).fit(train)
    classes = np.unique(train[target]) if task == "classify" else None
    y, truth = (
        table[[target]].to_numpy(float) if classes is None else (table[[target]].to_numpy() == classes).astype(float)
        for table in (train, test)
    )
    x, new = encode.transform(train), encode.transform(test)
    if model == "boosting":
        from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

        if classes is None:
            guess = HistGradientBoostingRegressor(random_state=0).fit(x, y[:, 0]).predict(new)[:, None]
        else:
            guess = HistGradientBoostingClassifier(random_state=0).fit(x, y.argmax(1)).predict_proba(new)
    else:
        folds = KFold(5, shuffle=True, random_state=0)
        guess = GridSearchCV(KNeighborsRegressor(), GRID, cv=folds, scoring="neg_mean_squared_error").fit(x, y).predict(new)
    report("loss", ((guess - truth) ** 2).sum(1).mean())
    if classes is not None:
        report("accuracy", (guess.argmax(1) == truth.argmax(1)).mean())


if __name__ == "__main__":
    main(*sys.argv[1:])
