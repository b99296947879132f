"""Writes the files in types/ with numpy, pyarrow, h5py and Polars. Run it from this folder."""

import datetime
import decimal

import h5py
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

grid = np.arange(12).reshape(3, 4)
types = "i1 u1 <i2 >i2 <u2 <i4 >i4 <u4 >u4 <i8 >i8 <u8 <f2 >f2 <f4 >f4 <f8 >f8 longdouble".split()
arrays = {name: (grid - 5 if "u" != np.dtype(name).kind else grid + 200).astype(name) for name in types}
np.savez_compressed(
    "types/arrays.npz",
    **arrays,
    bool=grid % 2 == 0,
    complex=np.asfortranarray([[1 + 2j, 3 + 4j], [5 + 6j, 7 + 8j]]),
    cube=np.arange(24.0).reshape(2, 3, 4),
    fortran_cube=np.asfortranarray(np.arange(24.0).reshape(2, 3, 4)),
    huge=np.array([[1, 2**53 + 1]]),
    objects=np.array([[1, "a"]], dtype=object),
    records=np.zeros(2, dtype=[("x", "f4")]),
    point=np.array([3.0, 4.0, 5.0]),
)
np.savez("types/features-and-labels.npz", X=grid, y=np.array([0, 1, 0]))
np.save("types/labels.npy", np.array(["ant", "zèbre", "007"]))

with h5py.File("types/chunked.h5", "w") as file:
    file.create_dataset("group/packed", data=grid.astype(">f4"), chunks=(2, 3), compression="gzip", shuffle=True)
    file["names"] = ["a", "b", "c"]
    file["elsewhere"] = h5py.ExternalLink("absent.h5", "/train")

table = pa.table(
    {
        "id": ["007", "7", "x"],
        "small": pa.array([1, None, -3], pa.int16()),
        "unsigned": pa.array([4_000_000_000, 1, 2], pa.uint32()),
        "half": pa.array(np.array([0.5, 1.5, -2], "f2")),
        "price": [decimal.Decimal("1200.50"), decimal.Decimal("-0.25"), None],
        "shown": ["$1,200.50", "$3", None],
        "day": [datetime.date(1970, 1, 2), None, datetime.date(2024, 2, 1)],
        "moment": [datetime.datetime(1970, 1, 2, 12), None, datetime.datetime(1970, 1, 1, 6)],
        "flag": [True, False, None],
        "place": [{"lat": 1.5, "lon": 2.5}, None, {"lat": 3.5, "lon": None}],
        "tags": [["a", "b"], [], None],
    }
)
pq.write_table(table, "types/columns.parquet", row_group_size=2, use_deprecated_int96_timestamps=True)
vectors = pa.table({"v": pa.array([[1, 2], None, [3, None], [5, 6]], pa.list_(pa.float32())), "year": [1, 2, 3, 4]})
for codec in ["gzip", "lz4"]:
    pq.write_table(vectors, f"types/vectors-{codec}.parquet", compression=codec)
pl.from_arrow(vectors).write_parquet("types/vectors-polars.parquet")
pq.write_table(pa.table({"v": [[1.0, 2.0], [3.0], [4.0, 5.0]]}), "types/ragged.parquet")
pd.DataFrame({"x": [1.0, 2.0]}, index=["a", "b"]).to_parquet("types/pandas-index.parquet")
