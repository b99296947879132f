"""Writes the files in rows/ with pandas, pyarrow, h5py, SciPy, scikit-learn and safetensors. Run it from this folder.

Each holds the same rows: the six points of formats/, or the matrix below if its name starts with "sparse".
"""

import base64
import datetime
import decimal
import json
import os

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import safetensors.numpy
import scipy.io
import scipy.sparse as sp
from sklearn.datasets import dump_svmlight_file

points = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9], [2, 3, 1], [5, 6, 4], [8, 9, 7]], "f8")
frame = pd.DataFrame(points, columns=list("xyz"), index=list("abcdef"))
os.makedirs("rows", exist_ok=True)
os.chdir("rows")

for orient in "columns split table records values".split():
    frame.to_json(f"pandas-{orient}.json", orient=orient)
frame.assign(name="n").to_json("pandas-index.json", orient="index")
frame.to_csv("points.csv.xz")
frame.to_csv("points.csv.bz2")
with pa.CompressedOutputStream("points.csv.zst", "zstd") as out:
    out.write(frame.to_csv().encode())

packed = [base64.b64encode(row.astype("<f4").tobytes()).decode() for row in points]
responses = {
    "openai": {"data": [{"index": i, "embedding": list(points[i])} for i in (1, 0, 2, 3, 4, 5)], "usage": {"tokens": 9}},
    "base64": {"model": "m", "data": [{"index": i, "embedding": text} for i, text in enumerate(packed)]},
    "cohere": {"id": "r", "embeddings": {"float": points.tolist()}, "meta": {"units": 6}},
    "gemini": {"embeddings": [{"values": row} for row in points.tolist()]},
    "chroma": {"ids": list("abcdef"), "embeddings": points.tolist(), "metadatas": None},
}
for name, response in responses.items():
    json.dump(response, open(f"response-{name}.json", "w"))

timed = frame.assign(wait=pd.to_timedelta(range(6), "s"), at=[datetime.time(9, i) for i in range(6)])
timed.to_parquet("durations.parquet")
timed.set_index([pd.Index(range(6), name="shop"), pd.Index([3] * 6, name="aisle")]).to_parquet("two-levels.parquet")
timed.to_feather("pandas.feather")
frame.assign(year=[2023] * 4 + [2024] * 2).to_parquet("parts", partition_cols="year", basename_template="part-{i}.parquet")
open("parts/_SUCCESS", "w").close()
vector = pa.struct({"type": pa.int8(), "size": pa.int32(), "indices": pa.list_(pa.int32()), "values": pa.list_(pa.float64())})
pq.write_table(pa.table({"features": pa.array([{"type": 1, "values": row} for row in points.tolist()], vector)}), "spark-dense.parquet")

every = pa.table(
    {
        "id": pa.array(["a", "a name of more than twelve bytes", "c", "d", "e", None], pa.string_view()),
        "kind": pa.array(["p", "q", None, "p", "NA", "q"]).dictionary_encode(),
        "flag": [True, False, None, True, True, False],
        "price": [decimal.Decimal("-1.25")] * 6,
        "day": [datetime.date(1970, 1, 2)] * 6,
        "moment": pa.array([datetime.datetime(1970, 1, 2, 12)] * 6, pa.timestamp("ms")),
        "place": [{"lat": 1.5, "count": 200}] * 5 + [None],
        "tags": pa.array([["a", "b"], None, [], ["c"], ["d"], ["e"]], pa.large_list(pa.large_string())),
        "nothing": pa.nulls(6),
        "vector": pa.array(points.astype("u1").tolist(), pa.list_(pa.uint8())),
    }
)
for name, new in (("zstd.arrow", pa.ipc.new_file), ("stream.arrows", pa.ipc.new_stream)):
    options = pa.ipc.IpcWriteOptions(compression="zstd" if name == "zstd.arrow" else None)
    with new(name, every.schema, options=options) as out:
        out.write_table(every, max_chunksize=4)

safetensors.numpy.save_file({"vectors": points.astype("f2"), "ids": np.arange(6)}, "half.safetensors", {"a": "b"})
for ending, item in (("u8bin", "u1"), ("i8bin", "i1")):
    open(f"points.{ending}", "wb").write(np.array(points.shape, "<u4").tobytes() + points.astype(item).tobytes())
scipy.io.mmwrite("dense.mtx", points)
with h5py.File("edge-chunks.h5", "w", libver="latest") as file:
    file.create_dataset("x", data=points.reshape(6, 3, 1), chunks=(4, 2, 1), maxshape=(None, 3, 1), compression="gzip")
with h5py.File("fill.h5", "w") as file:
    array = file.create_dataset("x", (6, 3), "f8", chunks=(1, 1), fillvalue=7)
    for row, column in zip(*np.nonzero(points != 7)):
        array[row, column] = points[row, column]
with h5py.File("matlab.mat", "w", userblock_size=512) as file:
    file["x"] = points.T
open("matlab.mat", "r+b").write(b"MATLAB 7.3 MAT-file")

book = openpyxl.Workbook()
book.active.title = "Notes"
book.active["A1"] = "Read me"
sheet = book.create_sheet("Data")
sheet["B2"] = "Six points"
sheet.append([])
sheet.append([None, "id", "day", "x", "y", "z"])
for number, row in enumerate(points.tolist()):
    sheet.append([None, number, datetime.date(2024, 2, 1), *row])
    sheet.cell(sheet.max_row, 2).number_format = "000"
sheet.append([None, "Total", None, *points.sum(0).tolist()])
book.save("titled.xlsx")

sparse = sp.csr_array(([5.0, 1, 6, 7], ([0, 0, 2, 3], [0, 39, 3, 2])), (4, 40))
for layout in "csc coo dia".split():
    sp.save_npz(f"sparse-{layout}.npz", sparse.asformat(layout))
sp.save_npz("sparse-blocks.npz", sparse.tobsr((2, 4)))
scipy.io.mmwrite("sparse.mtx", sparse.tocsc())
sparse.indices, sparse.indptr = sparse.indices.astype("i4"), sparse.indptr.astype("i4")
dump_svmlight_file(sparse, [1, 0, 1, 0], "sparse-from-0.svm", query_id=[1, 1, 2, 2], comment="four rows")
rows = [{"type": 0, "size": 40, "indices": np.flatnonzero(row), "values": row[row != 0]} for row in sparse.toarray()]
pq.write_table(pa.table({"features": pa.array(rows, vector)}), "sparse-spark.parquet")
