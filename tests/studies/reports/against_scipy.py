"""against_scipy.py MEMEPLEX RESULTS...: works a benchmark's statistics out again with SciPy."""
import csv
import math
import subprocess
import sys
from collections import defaultdict
from fractions import Fraction

import numpy as np
from scipy import stats


def table(results, name):
    command = [sys.argv[1], "report", results, "--table", name, "--format", "csv"]
    return list(csv.DictReader(subprocess.check_output(command, text=True).splitlines()))


def holm(p):
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(np.array(p)[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)


def levelled(values, origin=0):
    """Values that follow one another within round-off become the one nearest to 0."""
    ordered = np.sort(values)
    size = np.maximum(np.maximum(abs(ordered[1:]), abs(ordered[:-1])), origin)
    groups = np.split(ordered, 1 + np.flatnonzero(np.diff(ordered) > 1e-12 * size))
    level = {value: min(group, key=abs) for group in groups for value in group}
    return [level[value] for value in values]


def rank_sum(first, second):
    return 1 if len(set(first + second)) == 1 else stats.mannwhitneyu(first, second).pvalue


def signed_rank(gaps):
    """SciPy's choice of method since 1.15, spelled out so that older versions agree."""
    kept = gaps[gaps != 0]
    if len(kept) == 0:
        return 1
    kept = np.sign(kept) * levelled(abs(kept))
    if len(set(abs(kept))) == len(gaps) <= 50:
        return stats.wilcoxon(kept, method="exact").pvalue
    if len(gaps) > 13:
        return stats.wilcoxon(kept, method="approx").pvalue
    ranks = np.sign(kept) * stats.rankdata(abs(kept))
    if len(ranks) == 1:
        return 1
    return stats.permutation_test([ranks], np.sum, permutation_type="samples").pvalue


def pairs_of(results):
    """Yields each of our numbers with SciPy's."""
    errors = defaultdict(lambda: defaultdict(list))
    origins = defaultdict(float)
    for run in table(results, "runs"):
        problem, error = (run["problem"], run["dimension"]), float(run["error"])
        errors[problem][run["algorithm"]].append(error)
        origins[problem] = max(origins[problem], abs(float(run["best"]) - error))
    for problem, runs in errors.items():
        level = iter(levelled([error for own in runs.values() for error in own] + [0.0], origins[problem]))
        for algorithm, own in runs.items():
            runs[algorithm] = [next(level) for _ in own]

    def with_holm(rows, p):
        for row, plain, adjusted in zip(rows, p, holm(p)):
            yield row["p"], plain
            yield row["p_holm"], adjusted

    tests = table(results, "tests")
    for problem, runs in errors.items():
        rows = [row for row in tests if (row["problem"], row["dimension"]) == problem]
        yield from with_holm(rows, [rank_sum(runs[r["algorithm"]], runs[r["control"]]) for r in rows])

    means = np.array([levelled([float(sum(map(Fraction, one)) / len(one)) for one in runs.values()],
                               origins[problem]) for problem, runs in errors.items()])
    n, k = means.shape
    mean_ranks = stats.rankdata(means, axis=1).mean(axis=0)
    ranks = table(results, "ranks")
    yield from zip((row["mean_rank"] for row in ranks), mean_ranks)
    yield ranks[0]["friedman_p"], stats.friedmanchisquare(*means.T).pvalue
    z = abs(mean_ranks[1:] - mean_ranks[0]) / math.sqrt(k * (k + 1) / (6 * n))
    yield from with_holm(ranks[1:], 2 * stats.norm.sf(z))
    yield from with_holm(table(results, "signed-rank"),
                         [signed_rank(rival - means[:, 0]) for rival in means.T[1:]])


for file in sys.argv[2:]:
    gaps = np.array([abs(float(ours) / theirs - 1) for ours, theirs in pairs_of(file)])
    print(f"{file}: {len(gaps)} p-values and ranks, at most {gaps.max():.1e} from SciPy's")
    if not gaps.max() < 1e-9:
        sys.exit(1)
