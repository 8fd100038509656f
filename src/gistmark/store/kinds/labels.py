"""The SCUs that a topic's sentences carry."""

from gistmark.store.shapes import NUMBER

SUBJECT = "topics"
SHAPES = {
    "sentence:": {"scus": [[str, str, NUMBER]], "peers": [str], "scu_count": int, "peer_count": int}
}
