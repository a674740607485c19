"""The script that a user would write without sememe: sentence-transformers' defaults, and CLSP's formula in NumPy.

peer_predict.py WORDS.txt LEXICON.npz
"""

import json
import sys
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

words = Path(sys.argv[1]).read_text("utf-8").splitlines()
with np.load(sys.argv[2]) as lexicon:
    keys, starts, columns, ids = (lexicon[name] for name in ("vectors", "starts", "columns", "ids"))
vectors = SentenceTransformer("sentence-transformers/LaBSE").encode(words)
for start in range(0, len(words), 1000):
    for word, cosines in zip(words[start:], vectors[start : start + 1000] @ keys.T, strict=False):
        nearest = np.argpartition(-cosines, 100)[:100]
        scores = np.zeros(len(ids))
        for rank, row in enumerate(nearest[np.argsort(-cosines[nearest])], 1):
            scores[columns[starts[row] : starts[row + 1]]] += cosines[row] * 0.8**rank
        features = [{"id": ids[column], "score": scores[column]} for column in np.argsort(-scores)[:10]]
        print(json.dumps({"word": word, "features": features}))
