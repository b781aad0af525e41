"""`python -m tests.vectors` writes spec_examples/vectors.json from the verifier's fixed cases.

The answers are exact mode's, and test_vectors.py checks each against homemade.py. The tags
come from homemade.py alone: a case catches a mistake if making it changes the reply.
"""

from decimal import Decimal
from fractions import Fraction

from refnb.verifier.cases import fixed_cases

from . import homemade
from .spec_files import write

TOPIC = "Separating and hard cases"


def differs(right, wrong):
    if "error" in wrong:
        return True
    rows = zip(right["probabilities"], wrong["probabilities"], wrong["predictions"])
    return any(
        ours.get(label, 0) < max(ours.values()) - 1e-9
        or not all(abs(ours[name] - theirs[name]) < 1e-6 for name in ours)
        for ours, theirs, label in rows
    )


def caught(case):
    right = homemade.answer(case.request(), output="both")
    return [
        mistake
        for mistake, models in homemade.MISTAKES.items()
        if case.model in models
        and differs(right, homemade.answer(case.request(), [mistake], output="both"))
    ]


def written(share):
    if isinstance(share, Fraction) and share.denominator < 10**15:
        return str(share)
    return f"{Decimal(float(share)):.12f}"


def as_vector(case):
    def texts(row):
        return [None if cell is None else str(cell) for cell in row]

    conventions = {"alpha": str(case.alpha), "prior_alpha": "0", "unseen": "skip", "ddof": "1"}
    spare = {"gaussian": ["alpha", "unseen"], "complement": ["prior_alpha", "ddof"], "mixed": []}
    for name in spare.get(case.variant, ["ddof"]):
        del conventions[name]
    model = case.core_model(exact=True, **({"alpha": case.alpha} if "alpha" in conventions else {}))
    queries = []
    for row in case.queries:
        posterior = model.posterior(row)
        best = [label for label, share in posterior.items() if share == max(posterior.values())]
        shares = {label: written(share) for label, share in posterior.items()}
        queries.append({"row": texts(row), "right": {"posterior": shares, "prediction": best}})
    is_counts = case.model in ("bernoulli", "multinomial", "complement")
    return {
        "slug": case.name.replace("/", "-"),
        "description": f"The verifier's case {case.name}.",
        "source": {"work": "refnb verify"},
        "catches": caught(case),
        "model": case.variant,
        "conventions": conventions,
        **({"kinds": list(case.kinds)} if case.kinds else {}),
        **({"row_form": "counts"} if is_counts else {}),
        "rows": list(map(texts, case.rows)),
        "labels": case.labels,
        "queries": queries,
    }


def vectors():
    return list(map(as_vector, fixed_cases()))


if __name__ == "__main__":
    write("vectors.json", TOPIC, vectors())
