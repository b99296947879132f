"""What `kith COMMAND FILE` does, as a user of pandas and scikit-learn would write it. Each job imports only its own."""

import sys

import numpy as np
import pandas as pd


def search(table, k):
    from sklearn.neighbors import NearestNeighbors

    rows = table.select_dtypes("number").to_numpy()
    distances, ids = NearestNeighbors(n_neighbors=k, n_jobs=-1).fit(rows).kneighbors()
    return pd.DataFrame(
        {
            "query": np.repeat(np.arange(len(rows)), k),
            "rank": np.tile(np.arange(1, k + 1), len(rows)),
            "id": ids.ravel(),
            "distance": distances.ravel(),
        }
    )


def classifier(k):
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import Pipeline
    from sklearn.preprocessing import StandardScaler

    return Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier(k, n_jobs=-1))])


def predict(table, k):
    model = classifier(k).fit(table.drop(columns="label"), table.label)
    shares = model.predict_proba(pd.read_csv(sys.argv[2]).drop(columns="label"))
    return pd.DataFrame({"prediction": model.classes_[shares.argmax(1)], "probability": shares.max(1)})


def train(table, k):
    from sklearn.model_selection import GridSearchCV

    grid = {"knn__n_neighbors": range(1, 31, 2), "knn__weights": ["uniform", "distance"]}
    found = GridSearchCV(classifier(k), grid).fit(table.drop(columns="label"), table.label)
    return pd.DataFrame([found.best_params_])


def outliers(table, k):
    from sklearn.neighbors import LocalOutlierFactor

    scores = -LocalOutlierFactor(n_neighbors=k, n_jobs=-1).fit(table).negative_outlier_factor_
    return pd.DataFrame({"row": table.index, "score": scores}).sort_values("score", ascending=False)


def impute(table, k):
    from sklearn.impute import KNNImputer

    return pd.DataFrame(KNNImputer(n_neighbors=k).fit_transform(table), columns=table.columns)


job = {f.__name__: f for f in (search, predict, train, outliers, impute)}[sys.argv[1]]
job(pd.read_csv(sys.argv[2]), int(sys.argv[3])).to_csv(sys.stdout, index=False)
