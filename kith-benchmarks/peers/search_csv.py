"""What `kith search FILE -k K` does, as a user of pandas and scikit-learn would write it."""

import sys

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

k = int(sys.argv[2])
rows = pd.read_csv(sys.argv[1]).select_dtypes("number").to_numpy()
distances, ids = NearestNeighbors(n_neighbors=k, n_jobs=-1).fit(rows).kneighbors()
pd.DataFrame(
    {
        "query": np.repeat(np.arange(len(rows)), k),
        "rank": np.tile(np.arange(1, k + 1), len(rows)),
        "id": ids.ravel(),
        "distance": distances.ravel(),
    }
).to_csv(sys.stdout, index=False)
