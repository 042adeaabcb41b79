"""run_onnx.py [ROWS MODEL]...: checks each model and writes its answers to MODEL.out.

ROWS is tab-separated, with a header.
"""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime


def run(path: str, columns: dict[str, list[str]]) -> None:
    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(path)
    feed = {}
    for column in session.get_inputs():
        cells = columns[column.name]
        if column.type == "tensor(string)":
            values = np.array(cells, object)
        else:
            kind = np.float32 if column.type == "tensor(float)" else np.float64
            values = np.array([float(cell or "nan") for cell in cells], kind)
        feed[column.name] = values.reshape(-1, 1)

    (output,) = session.get_outputs()
    (answers,) = session.run(None, feed)
    np.savetxt(f"{path}.out", answers, "%.9g", ",", header=output.name, comments="")


def main() -> None:
    for table, model in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        lines = Path(table).read_text("utf-8").split("\n")[:-1]
        header, *rows = (line.split("\t") for line in lines)
        run(model, {name: [row[i] for row in rows] for i, name in enumerate(header)})


if __name__ == "__main__":
    main()
