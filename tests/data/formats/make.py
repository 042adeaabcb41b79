"""Writes the files of this folder from made-up data, with the programs that users have.

Needs NumPy, SciPy, scikit-learn, h5py, openpyxl and xlwt, and LibreOffice's soffice.
Row i of the plants has width i / 4, height i² - 3 and kind i mod 2.
"""

import bz2
import datetime
import gzip
import lzma
import struct
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

import h5py
import numpy as np
import openpyxl
import scipy.io
import scipy.sparse
import xlwt
from sklearn.datasets import dump_svmlight_file

HERE = Path(__file__).parent
INDEX = np.arange(12)
X = np.column_stack([INDEX / 4, INDEX**2 - 3])
Y = INDEX % 2
ROWS = [(float(a), int(b), int(c)) for (a, b), c in zip(X, Y, strict=True)]
CSV = ("width,height,kind\n" + "".join(f"{a},{b},{c}\n" for a, b, c in ROWS)).encode()

# In picture n, channel c of the pixel at (x, y) is 60 n + 15 y + 3 x + c.
PICTURES = np.arange(4 * 4 * 5 * 3, dtype=np.uint8).reshape(4, 4, 5, 3)


def write_arrays() -> None:
    parts = {"X": X, "y": Y, "Xval": X[:5], "yval": Y[:5], "Xtest": X[:3], "ytest": Y[:3]}
    scipy.io.savemat(HERE / "plants.mat", parts, do_compression=True)
    scipy.io.savemat(HERE / "version-4.mat", {"X": X, "y": Y}, format="4")
    scipy.io.savemat(HERE / "sparse.mat", {"fea": scipy.sparse.csc_matrix(X), "gnd": Y})
    scipy.io.savemat(HERE / "structure.mat", {"plants": {"data": X.T, "label": Y}, "lambda": 3})
    words = np.array(["oak", "松"] * 6, dtype=object)
    scipy.io.savemat(HERE / "words.mat", {"X": X, "y": words})
    scipy.io.savemat(HERE / "pictures.mat", {"X": np.moveaxis(PICTURES, 0, 3), "y": Y[:4]})

    np.save(HERE / "plants.npy", np.asfortranarray(np.column_stack([X, Y])).astype(">f4"))
    np.save(HERE / "inputs.npy", X.astype(np.float16))
    np.save(HERE / "labels.npy", Y)
    records = np.array(ROWS, dtype=[("width", "f8"), ("height", "i2"), ("kind", "U3")])
    np.save(HERE / "records.npy", records)
    np.save(HERE / "objects.npy", np.array([{}, {}], dtype=object))
    hot = np.eye(2)[Y]
    np.savez_compressed(HERE / "plants.npz", x_test=X[:3], y_test=hot[:3], x_train=X, y_train=hot)
    np.savez(HERE / "unnamed.npz", X, Y)
    np.savez(HERE / "columns.npz", width=X[:, 0], height=X[:, 1], kind=Y)

    with h5py.File(HERE / "plants.h5", "w") as file:
        file.create_dataset("train_set_x", data=X, compression="gzip")
        file["train_set_y"] = Y.astype(bool)
        file["list_classes"] = ["oak", "pine"]
    with h5py.File(HERE / "pictures.h5", "w") as file:
        file["train/images"] = np.moveaxis(PICTURES, 3, 1)
        file["train/labels"] = ["oak", "松"] * 2
    # MATLAB's version 7.3 is HDF5 behind a header, with the axes the other way round.
    with h5py.File(HERE / "version-7.3.mat", "w", userblock_size=512) as file:
        for name, array in (("X", X.T), ("y", Y[None, :].astype(float))):
            file[name] = array
            text = h5py.h5t.C_S1.copy()
            text.set_size(6)
            scalar = h5py.h5s.create(h5py.h5s.SCALAR)
            attribute = h5py.h5a.create(file[name].id, b"MATLAB_class", text, scalar)
            attribute.write(np.array(b"double"), text)
    with (HERE / "version-7.3.mat").open("r+b") as raw:
        raw.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")

    grey = struct.pack(">4I", 0x803, 4, 4, 5) + PICTURES[..., 0].tobytes()
    (HERE / "tiny-images-idx3-ubyte.gz").write_bytes(gzip.compress(grey, mtime=0))
    (HERE / "tiny-labels-idx1-ubyte").write_bytes(struct.pack(">2I4B", 0x801, 4, *Y[:4]))
    dump_svmlight_file(X, Y, str(HERE / "plants.svm"))


def write_thetas() -> None:
    theta1 = np.sin(np.arange(9.0)).reshape(3, 3) / 10
    theta2 = np.cos(np.arange(4.0)).reshape(1, 4)
    scipy.io.savemat(HERE / "thetas.mat", {"Theta2": theta2, "Theta1": theta1})
    a = X
    for theta in (theta1, theta2):
        a = 1 / (1 + np.exp(-np.column_stack([np.ones(12), a]) @ theta.T))
    print("cost of thetas.mat:", -np.mean(Y * np.log(a[:, 0]) + (1 - Y) * np.log(1 - a[:, 0])))


def write_report(path: Path) -> None:
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active["A1"] = "Made-up plants"
    sheet = book.create_sheet("Plants & 树")
    sheet["A1"] = "Plants of 2024"
    sheet.merge_cells("A1:H1")
    sheet.append([])
    sheet.append([None, "bed", "size", None, "sown", "watered", "twice", "tall", "kind"])
    sheet.append([None, None, "width", "height"])
    sheet.merge_cells("C3:D3")
    for column in "BEFGHI":
        sheet.merge_cells(f"{column}3:{column}4")
    for i, (width, height, kind) in enumerate(ROWS):
        bed = {0: "north", 6: 'south, "far"'}.get(i)
        moments = [datetime.date(2024, 3, i + 1), datetime.time(6, 30)]
        formulas = [f"=C{i + 5}*2", f"=D{i + 5}>20", f'=IF({kind}=1,"松","oak")']
        for j, value in enumerate([bed, width, height, *moments, *formulas]):
            sheet.cell(i + 5, j + 2, value)
    sheet.merge_cells("B5:B10")
    sheet.merge_cells("B11:B16")
    other = book.create_sheet("Plain")
    for row in [("width", "height", "kind"), *ROWS]:
        other.append(row)
    book.save(path)


def write_workbooks() -> None:
    write_report(HERE / "uncomputed.xlsx")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "report.xlsx"
        write_report(source)
        for kind in ("xlsx", "xls"):
            subprocess.run(["soffice", "--convert-to", kind, "--outdir", HERE, source], check=True)

    # Its strings are too many for one record.
    book = xlwt.Workbook()
    sheet = book.add_sheet("Long")
    for i in range(400):
        sheet.write(i, 0, f"{'松' if i % 3 else 'é'} number {i} of the long list")
        sheet.write(i, 1, i - 0.25)
    book.save(HERE / "long.xls")

    with (
        zipfile.ZipFile(HERE / "uncomputed.xlsx") as plain,
        zipfile.ZipFile(HERE / "entities.xlsx", "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in plain.namelist():
            text = plain.read(name)
            if b"north" in text:
                body = text.split(b"?>")[-1].replace(b"north", b"&e;")
                text = b'<!DOCTYPE a [<!ENTITY e "north">]>' + body
            changed.writestr(name, text)


def write_archives() -> None:
    (HERE / "plants.csv.gz").write_bytes(gzip.compress(CSV, mtime=0))
    (HERE / "plants.csv.bz2").write_bytes(bz2.compress(CSV))
    (HERE / "plants.npy.xz").write_bytes(lzma.compress((HERE / "plants.npy").read_bytes()))
    with zipfile.ZipFile(HERE / "plants.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", "Plants, all made up\nThree columns, twelve rows\n")
        archive.writestr("about.txt", "Nothing but words.\nMore words.\n")
        archive.writestr("data/test.csv", b"".join(CSV.splitlines(keepends=True)[:4]))
        archive.writestr("data/train.csv", CSV)
        archive.write(HERE / "report.xlsx", "data/report.xlsx")
    with tarfile.open(HERE / "tiny.tar.gz", "w:gz") as tar:
        for name in ("tiny-labels-idx1-ubyte", "tiny-images-idx3-ubyte.gz"):
            tar.add(HERE / name, name)


write_arrays()
write_thetas()
write_workbooks()
write_archives()
