"""Prints a label for each new row, by a vote of five. Usage: predict.py DATA NEW LABELS"""

import sys

import numpy as np
from sklearn.neighbors import KNeighborsClassifier


def main(data: str, new: str, labels: str) -> None:
    model = KNeighborsClassifier(5, n_jobs=-1).fit(np.load(data), np.load(labels))
    print("row,prediction")
    print("\n".join(f"{row},{label}" for row, label in enumerate(model.predict(np.load(new)))))


main(*sys.argv[1:])
