"""lightgbm_peer.py FILE COLUMNS CLASSES

Prints LightGBM's prediction for each held-out row. The file holds doubles, row after row: the
row's inner fold (-1 if it is held out), its target, and its columns. CLASSES is 0 in a regression.
The size of the trees, the loss and the number of rounds are tuned on the inner folds.
"""

import sys
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

MOST_TUNING_ROWS = 6000
MOST_ROUNDS = 300


def candidates(classes: int) -> list[dict[str, Any]]:
    shared = {"verbose": -1, "num_threads": 1, "feature_fraction": 0.5, "max_bin": 63}
    losses: list[dict[str, Any]] = (
        [{"objective": "multiclass", "num_class": classes, "lambda_l2": 1}]
        if classes
        else [{"objective": "l2", "metric": "l2"}, {"objective": "huber", "metric": "l2"}]
    )
    return [{**shared, **loss, "num_leaves": leaves} for loss in losses for leaves in (7, 31)]


def tune(
    x: NDArray[np.float64], y: NDArray[np.float64], folds: NDArray[np.float64], classes: int
) -> tuple[dict[str, Any], int]:
    splits = [(np.flatnonzero(folds != f), np.flatnonzero(folds == f)) for f in np.unique(folds)]
    trials = []
    for settings in candidates(classes):
        stopping = lightgbm.early_stopping(15, verbose=False)
        scores = lightgbm.cv(
            settings, lightgbm.Dataset(x, y), MOST_ROUNDS, folds=splits, callbacks=[stopping]
        )
        losses = next(values for name, values in scores.items() if name.endswith("-mean"))
        trials.append((losses[-1], settings, len(losses)))
    return min(trials, key=lambda trial: trial[0])[1:]


def main() -> None:
    classes = int(sys.argv[3])
    table = np.fromfile(sys.argv[1]).reshape(-1, 2 + int(sys.argv[2]))
    training = table[table[:, 0] >= 0]
    folds, y, x = training[:, 0], training[:, 1], training[:, 2:]
    mean, deviation = (0, 1) if classes else (y.mean(), y.std())
    y = (y - mean) / deviation
    some = slice(None, None, -(-len(y) // MOST_TUNING_ROWS))
    settings, rounds = tune(x[some], y[some], folds[some], classes)
    model = lightgbm.train(settings, lightgbm.Dataset(x, y), rounds)
    outputs = np.asarray(model.predict(table[table[:, 0] < 0, 2:], num_threads=1))
    np.savetxt(sys.stdout, outputs.argmax(axis=1) if classes else mean + deviation * outputs)


if __name__ == "__main__":
    main()
