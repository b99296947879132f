"""What a user would write for outliers, imputation or Gower search. Usage: clean.py outliers|impute|search DATA.csv RESULT.csv"""

import sys

import numpy as np
import pandas as pd

NEIGHBORS = 10


def outliers(table: pd.DataFrame) -> pd.DataFrame:
    from sklearn.neighbors import LocalOutlierFactor

    scores = -LocalOutlierFactor(n_neighbors=20, n_jobs=-1).fit(table).negative_outlier_factor_
    return pd.Series(scores, name="score").sort_values(ascending=False).reset_index()


def impute(table: pd.DataFrame) -> pd.DataFrame:
    from sklearn.impute import KNNImputer

    return pd.DataFrame(KNNImputer(n_neighbors=5).fit_transform(table), columns=table.columns)


def search(table: pd.DataFrame) -> pd.DataFrame:
    """Each row's nearest others. Floats, one query at a time, stay in the cache: the fastest numpy version that was found."""
    numbers = table.select_dtypes("number")
    codes = table.drop(columns=numbers.columns).apply(lambda column: pd.factorize(column)[0]).replace(-1, np.nan)
    columns = np.ascontiguousarray(np.hstack([numbers / (numbers.max() - numbers.min()), codes]).T, np.float32)
    present = (~np.isnan(columns)).astype(np.float32)
    ids, distances = np.empty((len(table), NEIGHBORS), int), np.empty((len(table), NEIGHBORS))
    for row in range(len(table)):
        gaps = np.abs(columns - columns[:, row, None])
        np.minimum(gaps[numbers.shape[1] :], 1, out=gaps[numbers.shape[1] :])
        means = np.fmax(gaps, 0, out=gaps).sum(axis=0) / (present[:, row] @ present)
        means[row] = np.inf
        nearest = np.argpartition(means, NEIGHBORS - 1)[:NEIGHBORS]
        ids[row] = nearest[np.argsort(means[nearest])]
        distances[row] = means[ids[row]]
    return pd.DataFrame({"query": np.repeat(range(len(table)), NEIGHBORS), "id": ids.ravel(), "distance": distances.ravel()})


if __name__ == "__main__":
    command, data, result = sys.argv[1:]
    {"outliers": outliers, "impute": impute, "search": search}[command](pd.read_csv(data)).to_csv(result, index=False)
