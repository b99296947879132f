"""What a user would write for outliers or imputation. Usage: clean.py outliers|impute DATA.csv RESULT.csv"""

import sys

import pandas as pd


def main(command: str, data: str, result: str) -> None:
    table = pd.read_csv(data)
    if command == "outliers":
        from sklearn.neighbors import LocalOutlierFactor

        scores = -LocalOutlierFactor(n_neighbors=20, n_jobs=-1).fit(table).negative_outlier_factor_
        pd.Series(scores, name="score").sort_values(ascending=False).to_csv(result, index_label="row")
    else:
        from sklearn.impute import KNNImputer

        pd.DataFrame(KNNImputer(n_neighbors=5).fit_transform(table), columns=table.columns).to_csv(result, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
