"""Prints the seconds that a peer takes to read a file: peers.py pandas|polars FILE.

With "workbook" for the peer, it writes a made-up sheet of 100,000 rows and 20 columns to FILE.
"""

import importlib
import random
import sys
import time

REPEATS = 3


def time_reading(peer: str, path: str) -> float:
    library = importlib.import_module(peer)
    start = time.perf_counter()
    (library.read_excel if path.endswith(".xlsx") else library.read_csv)(path)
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
    else:
        print(min(time_reading(sys.argv[1], sys.argv[2]) for _ in range(REPEATS)))
