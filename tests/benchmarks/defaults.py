"""Compare the default settings with CatBoost's, in error and in processor time.

Usage: defaults.py THETASCOPE_CLI [FOLDER [NAME...]] [--improve SECONDS]

FOLDER holds NAME.csv files with the target last, and a MANIFEST.tsv with their `name` and `task`.
Without it, the bundled samples are used. Row i is in fold i mod 3, and from 2,500 rows only fold 0
is tested. The error is the root of the mean squared error of the value, or of the class
probabilities summed over the classes. Each side has one thread.
"""

import argparse
import io
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

FOLDS = 3
ONE_FOLD_ROWS = 2500
SAMPLES = Path(__file__).resolve().parents[2] / "data" / "samples"
BUNDLED = [
    ("auto_mpg", "mpg", "regress"),
    ("breast_cancer", "diagnosis", "classify"),
    ("digits", "digit", "classify"),
    ("penguins", "species", "classify"),
]


@dataclass(frozen=True)
class Fold:
    x: pd.DataFrame
    y: pd.Series
    new_x: pd.DataFrame
    new_y: pd.Series
    task: str
    categories: list[str]


# The answers, with a column for the value or for each class, and the processor time of training.
Result = tuple[pd.DataFrame, float]
Learner = Callable[[Fold], Result]


def cut(frame: pd.DataFrame, target: str, task: str) -> Iterator[Fold]:
    x = frame.drop(columns=target)
    y = frame[target] if task == "regress" else "class " + frame[target].astype(str)
    categories = list(x.select_dtypes(exclude="number").columns)
    x[categories] = x[categories].fillna("").astype(str)
    for fold in range(1 if len(frame) >= ONE_FOLD_ROWS else FOLDS):
        new = frame.index % FOLDS == fold
        yield Fold(x[~new], y[~new], x[new], y[new], task, categories)


def run_ours(cli: Path, command: list[str], fold: Fold) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        fold.x.assign(answer=fold.y).to_csv(f"{folder}/old.csv", index=False)
        fold.new_x.to_csv(f"{folder}/new.csv", index=False)
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True, text=True)
        options = ["--target", "answer", "--task", fold.task, "--test", "0", "--threads", "1"]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run([cli, *command, "old.csv", *options, "-o", "model.theta"])
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        answers = pd.read_csv(io.StringIO(run([cli, "predict", "model.theta", "new.csv"]).stdout))
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    if fold.task == "regress":
        return answers[["prediction"]], seconds
    return answers.rename(columns=lambda name: name.removeprefix("p_")), seconds


def run_catboost(fold: Fold) -> Result:
    kind = CatBoostRegressor if fold.task == "regress" else CatBoostClassifier
    model = kind(thread_count=1, verbose=False, allow_writing_files=False)
    start = time.process_time()
    model.fit(fold.x, fold.y, cat_features=fold.categories)
    seconds = time.process_time() - start
    if fold.task == "regress":
        return pd.DataFrame(model.predict(fold.new_x)), seconds
    return pd.DataFrame(model.predict_proba(fold.new_x), columns=model.classes_), seconds


def run_linear(fold: Fold) -> Result:
    encoder = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), fold.categories),
        remainder=make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
    )
    last = Ridge() if fold.task == "regress" else LogisticRegression(max_iter=1000)
    model = make_pipeline(encoder, last).fit(fold.x, fold.y)
    if fold.task == "regress":
        return pd.DataFrame(model.predict(fold.new_x)), 0
    return pd.DataFrame(model.predict_proba(fold.new_x), columns=model.classes_), 0


def measure(learner: Learner, folds: list[Fold]) -> tuple[float, float]:
    squares, times = [], []
    for fold in folds:
        answers, seconds = learner(fold)
        if fold.task == "regress":
            errors = answers.to_numpy() - fold.new_y.to_frame().to_numpy()
        else:
            classes = sorted({*fold.y, *fold.new_y})
            truth = pd.get_dummies(fold.new_y).reindex(columns=classes, fill_value=False)
            errors = answers.reindex(columns=classes, fill_value=0).to_numpy() - truth.to_numpy()
        squares.append(float((errors**2).sum(axis=1).mean()))
        times.append(seconds)
    return statistics.mean(squares) ** 0.5, statistics.mean(times)


def read_tables(folder: Path | None, names: list[str]) -> Iterator[tuple[str, list[Fold]]]:
    if folder is None:
        for name, target, task in BUNDLED:
            yield name, list(cut(pd.read_csv(SAMPLES / f"{name}.csv"), target, task))
        return
    for row in pd.read_csv(folder / "MANIFEST.tsv", sep="\t").sort_values("name").itertuples():
        if not names or row.name in names:
            frame = pd.read_csv(folder / f"{row.name}.csv")
            yield row.name, list(cut(frame, frame.columns[-1], row.task))


def print_row(name: str, cells: list[str]) -> None:
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cli", type=Path)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--improve", metavar="SECONDS", help="also search over all settings")
    arguments = parser.parse_args()
    ours = partial(run_ours, arguments.cli.resolve())
    rivals: dict[str, Learner] = {"linear": run_linear}
    if arguments.improve:
        search = ["search", "--over", "all", "--seconds", arguments.improve]
        rivals["improved"] = partial(ours, search)

    print_row("table", ["Thetascope", *rivals, "Thetascope, s", "CatBoost, s"])
    print("|---|" + "--:|" * (3 + len(rivals)))
    rows = []
    for name, folds in read_tables(arguments.folder, arguments.names):
        error, seconds = measure(partial(ours, ["train"]), folds)
        unit, their_seconds = measure(run_catboost, folds)
        errors = [error, *(measure(rival, folds)[0] for rival in rivals.values())]
        rows.append([*(each / unit for each in errors), seconds, their_seconds])
        print_row(name, [f"{cell:.3f}" for cell in rows[-1]])
    means = [statistics.geometric_mean(column) for column in zip(*rows, strict=True)]
    print_row("geometric mean", [f"**{mean:.3f}**" for mean in means])


if __name__ == "__main__":
    main()
