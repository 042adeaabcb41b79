"""Prints the seconds that a peer takes to read a file: peers.py pandas|polars FILE.

With "workbook" for the peer, it writes a made-up sheet of 100,000 rows and 20 columns to FILE.
With "onnx", it times Polars and ONNX Runtime as they predict FILE with FILE.onnx into FILE.out.
"""

import importlib
import json
import random
import sys
import time

REPEATS = 3
SLICE = 8192


def time_reading(peer: str, path: str) -> float:
    library = importlib.import_module(peer)
    start = time.perf_counter()
    (library.read_excel if path.endswith(".xlsx") else library.read_csv)(path)
    return time.perf_counter() - start


def time_predicting(path: str) -> float:
    polars = importlib.import_module("polars")
    runtime = importlib.import_module("onnxruntime")
    start = time.perf_counter()
    session = runtime.InferenceSession(path + ".onnx")
    classes = json.loads(session.get_modelmeta().description)
    names = [node.name for node in session.get_inputs()]
    table = polars.read_csv(
        path, columns=names, schema_overrides=dict.fromkeys(names, polars.Float32)
    )
    parts = []
    # In slices that fit the cache, which is faster than all the rows at once.
    for rows in table.iter_slices(SLICE):
        feed = {name: rows[name].to_numpy().reshape(-1, 1) for name in names}
        parts.append(session.run(None, feed)[0])
    shares = importlib.import_module("numpy").concatenate(parts)
    result = polars.from_numpy(shares, [f"p_{name}" for name in classes])
    result.insert_column(0, polars.Series("prediction", classes).gather(shares.argmax(axis=1)))
    result.write_csv(path + ".out")
    return time.perf_counter() - start


def write_workbook(path: str) -> None:
    book = importlib.import_module("openpyxl").Workbook(write_only=True)
    sheet = book.create_sheet()
    generator = random.Random(1)
    sheet.append([f"x{i + 1}" for i in range(19)] + ["y"])
    for _ in range(100_000):
        sheet.append([round(generator.gauss(), 4) for _ in range(19)] + [generator.choice("abc")])
    book.save(path)


if __name__ == "__main__":
    if sys.argv[1] == "workbook":
        write_workbook(sys.argv[2])
    elif sys.argv[1] == "onnx":
        print(min(time_predicting(sys.argv[2]) for _ in range(REPEATS)))
    else:
        print(min(time_reading(sys.argv[1], sys.argv[2]) for _ in range(REPEATS)))
