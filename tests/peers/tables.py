"""Seeded random tables to put to other libraries."""

from random import Random


def random_table(model, seed, gaps=False):
    """Rows, labels and queries. Every query's categories occur in training."""
    random = Random(f"{model} {seed}")
    labels = list("pqr" * 3) + random.choices("pqr", k=5)
    kinds = ["categorical", "gaussian", "categorical"] if model == "mixed" else [model] * 4

    def cell(kind, label):
        if kind == "categorical":
            return random.choice("uuvw")
        if kind == "gaussian":
            return round(random.gauss("pqr".index(label), 2), 2)
        return random.choice((0, 1) if kind == "bernoulli" else (0, 0, 1, 2, 5))

    rows = [[cell(kind, label) for kind in kinds] for label in labels]
    queries = [[random.choice(column) for column in zip(*rows)] for _ in range(4)]
    if gaps:
        rows[0][0] = rows[4][1] = queries[0][0] = queries[1][1] = None
    return {"kinds": kinds, "rows": rows, "labels": labels, "queries": queries}
