"""Works out the reference cases with PyTorch, in double precision.

Usage: compute.py [--write]

A case is NAME.csv, the start weights in NAME.json, and its line below. This checks
the answers in NAME.json, or with --write replaces them.
"""

import csv
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

FOLDER = Path(__file__).parent
DIGITS = 9


@dataclass
class Case:
    rate: float
    epochs: int
    hidden: str = "sigmoid"
    output: str = "sigmoid"
    loss: str = "cross-entropy"
    penalty: str = "l2"
    strength: float = 0  # λ
    optimizer: str = "descent"
    momentum: float = 0
    batch: int = 0  # 0 for the whole set
    biases: bool = True


CASES = {
    "adam": Case(0.01, 30, "relu", "softmax", strength=0.5, optimizer="adam"),
    "batch-descent": Case(1, 50, strength=1),
    "blend": Case(1, 50, loss="squared", penalty="blend", strength=0.999),
    "homework": Case(1, 1, loss="squared", biases=False),
    "momentum": Case(0.05, 10, "tanh", penalty="l1", strength=0.1, momentum=0.9, batch=5),
    "perceptron": Case(0.1, 100, output="step", loss="squared", batch=1),
    "corrected-bp": Case(
        0.05, 10000, loss="squared", optimizer="correction", momentum=0.1, batch=1
    ),
}

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "relu": torch.relu,
    "softmax": lambda z: torch.softmax(z, dim=1),
    # The perceptron rule is gradient descent with the step's slope taken as 1.
    "step": lambda z: (z >= 0).double() + (z - z.detach()),
}


def read_rows(name: str, n_inputs: int) -> tuple[Tensor, Tensor]:
    header, *rows = csv.reader((FOLDER / f"{name}.csv").read_text().splitlines())
    table = torch.tensor([[float(cell) for cell in row] for row in rows])
    x, y = table[:, :n_inputs], table[:, n_inputs:]
    return x, (y == torch.unique(y)).double() if header[-1] == "class" else y


def predict(case: Case, thetas: list[Tensor], a: Tensor) -> Tensor:
    for theta in thetas:
        z = functional.linear(a, theta[:, 1:], theta[:, 0] if case.biases else None)
        a = ACTIVATIONS[case.output if theta is thetas[-1] else case.hidden](z)
    return a


def cost(case: Case, thetas: list[Tensor], x: Tensor, y: Tensor, m: int) -> Tensor:
    """J on the batch x, y of a training set of m rows."""
    a = predict(case, thetas, x)
    if case.loss == "squared":
        loss = functional.mse_loss(a, y, reduction="sum") / 2 / len(x)
    elif case.output == "softmax":
        loss = functional.cross_entropy(a.log(), y)
    else:
        loss = functional.binary_cross_entropy(a, y, reduction="sum") / len(x)

    if case.strength == 0:
        return loss
    if case.penalty == "blend":
        squares = torch.cat([theta.flatten() for theta in thetas]).square().sum()
        return case.strength * loss + (1 - case.strength) * squares
    weights = torch.cat([theta[:, 1:].flatten() for theta in thetas])
    size = weights.abs().sum() if case.penalty == "l1" else weights.square().sum() / 2
    return loss + case.strength / m * size


def train(case: Case, thetas: list[Tensor], x: Tensor, y: Tensor) -> None:
    corrects = case.optimizer == "correction"
    optimizer = (
        torch.optim.Adam(thetas, case.rate)
        if case.optimizer == "adam"
        else torch.optim.SGD(thetas, case.rate, 0 if corrects else case.momentum)
    )
    previous = tuple(torch.zeros_like(theta) for theta in thetas)
    size = case.batch or len(x)
    batches = list(zip(x.split(size), y.split(size), strict=True))

    for inputs, targets in batches * case.epochs:
        gradient = torch.autograd.grad(cost(case, thetas, inputs, targets, len(x)), thetas)
        for theta, new, old in zip(thetas, gradient, previous, strict=True):
            # Correction also subtracts a share of the previous gradient.
            theta.grad = new + case.momentum / case.rate * old if corrects else new
        optimizer.step()
        previous = gradient


def compute(name: str, start: list[Any]) -> dict[str, Any]:
    case = CASES[name]
    thetas = [torch.tensor(theta, requires_grad=True) for theta in start]
    x, y = read_rows(name, thetas[0].shape[1] - 1)
    size = case.batch or len(x)
    initial_cost = cost(case, thetas, x, y, len(x)).item()
    first = torch.autograd.grad(cost(case, thetas, x[:size], y[:size], len(x)), thetas)

    train(case, thetas, x, y)
    return {
        "initial_cost": initial_cost,
        "first_gradient": [layer.tolist() for layer in first],
        "cost": cost(case, thetas, x, y, len(x)).item(),
        "thetas": [theta.tolist() for theta in thetas],
        "outputs": predict(case, thetas, x).tolist(),
    }


def rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return round(value, DIGITS) + 0.0  # adding 0 turns -0.0 into 0.0


def to_json(members: dict[str, Any], indent: str = "") -> str:
    """Writes a member on each line."""
    lines = [
        f'{indent} "{key}": '
        + (to_json(value, " ") if isinstance(value, dict) else json.dumps(value))
        for key, value in members.items()
    ]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def main() -> int:
    torch.set_default_dtype(torch.float64)
    torch.set_num_threads(1)
    status = 0
    for name in CASES:
        path = FOLDER / f"{name}.json"
        stored = json.loads(path.read_text())
        answers = {k: rounded(v) for k, v in compute(name, stored["thetas"]).items()}
        same = answers == stored.get("expected")
        print(f"{name}: {'the same' if same else 'different'}")
        if "--write" in sys.argv:
            path.write_text(to_json(stored | {"expected": answers}) + "\n")
        elif not same:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
