"""Answers {root, queries} from stdin with semble's lexical ranking. A model that embeds nothing stands in for its own."""

import json
import sys
import time
from pathlib import Path

import numpy
from semble.index.create import create_index_from_path
from semble.search import search


class NoModel:
    dim = 1

    def encode(self, texts, **_):
        return numpy.ones((len(texts), 1), dtype=numpy.float32)


asked = json.load(sys.stdin)
root, model = Path(asked["root"]), NoModel()
start = time.perf_counter()
words, vectors, chunks, _ = create_index_from_path(root, model, display_root=root)
answers = []
for query in asked["queries"]:
    hits = search(query, model, vectors, words, chunks, top_k=10, alpha=0.0)
    answers.append({"files": [hit.chunk.file_path for hit in hits], "ms": (time.perf_counter() - start) * 1000})
json.dump(answers, sys.stdout)
