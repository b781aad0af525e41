"""A program that `refnb verify` can question. Put your own classifier in `log_scores`."""

import json
import math
import sys


def log_scores(rows, labels, query, alpha):
    """A categorical naive Bayes that skips missing cells and unseen values."""
    scores = {}
    for label in set(labels):
        own = [row for row, its_label in zip(rows, labels) if its_label == label]
        scores[label] = math.log(len(own) / len(rows))
        for column, value in enumerate(query):
            values = {row[column] for row in rows} - {None}
            cells = [row[column] for row in own if row[column] is not None]
            if value in values:
                likelihood = (cells.count(value) + alpha) / (len(cells) + alpha * len(values))
                scores[label] += math.log(likelihood)
    return scores


for line in sys.stdin:
    request = json.loads(line)
    reply = {"id": request["id"]}
    if request["model"] != "categorical":
        reply["unsupported"] = True
    else:
        try:
            reply["log_scores"] = [
                log_scores(request["rows"], request["labels"], query, request["alpha"])
                for query in request["queries"]
            ]
        except Exception as error:
            reply["error"] = repr(error)
    print(json.dumps(reply), flush=True)
