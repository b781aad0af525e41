"""Reads tables as JSON on stdin, and prints each query's probabilities."""

import json
import sys

from pyspark.ml.classification import NaiveBayes
from pyspark.ml.linalg import Vectors
from pyspark.sql import SparkSession

builder = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
spark = builder.config("spark.driver.host", "127.0.0.1").getOrCreate()
print("Spark", spark.version)
for table in json.load(sys.stdin):
    classes = sorted(set(table["labels"]))
    pairs = zip(table["labels"], table["rows"])
    data = [(float(classes.index(label)), Vectors.dense(row)) for label, row in pairs]
    learner = NaiveBayes(modelType=table["model"], smoothing=table.get("alpha", 1))
    model = learner.fit(spark.createDataFrame(data, ["label", "features"]))
    for query in table["queries"]:
        print(*model.predictProbability(Vectors.dense(query)).toArray().tolist())
