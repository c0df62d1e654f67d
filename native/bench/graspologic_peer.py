"""Embedding and mixture with K unknown, by graspologic. It runs in an environment of its own."""

import json
import sys
import time
import warnings

import numpy
from graspologic.cluster import AutoGMMCluster
from graspologic.embed import AdjacencySpectralEmbed
from sklearn.metrics import adjusted_rand_score

warnings.simplefilter("ignore")
edges, nodes = (numpy.loadtxt(path, delimiter=",", skiprows=1, dtype=int) for path in sys.argv[1:])
matrix = numpy.zeros((len(nodes), len(nodes)))
matrix[edges[:, 0] - 1, edges[:, 1] - 1] = matrix[edges[:, 1] - 1, edges[:, 0] - 1] = 1
start = time.process_time()
groups = AutoGMMCluster(max_components=10, random_state=1).fit_predict(
    AdjacencySpectralEmbed().fit_transform(matrix)
)
seconds = time.process_time() - start
print(
    json.dumps(
        {"seconds": seconds, "ari": adjusted_rand_score(nodes[:, -1], groups), "groups": len(set(groups))}
    )
)
