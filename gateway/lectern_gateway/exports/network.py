"""The network of topics and their words, in the paper's two layouts and for Gephi."""

import io
from typing import Any

import networkx
import numpy as np

from lectern_gateway.exports.links import Links
from lectern_gateway.exports.svg import WIDTH, Canvas, colour, cut
from lectern_gateway.index.insight_views import TopicMap
from lectern_gateway.index.parts import Array

_HEIGHT = 800
_MOST_TOPICS, _MOST_WORDS = 16, 130


def _graph(found: TopicMap, links: Links, most_topics: int, most_words: int) -> Any:
    sizes = np.sum([part.shares for part in found.parts], 0)
    graph = networkx.Graph()
    kept = sorted(np.argsort(-sizes, kind="stable")[:most_topics].tolist())
    for n, topic in ((n, found.topics[n]) for n in kept):
        graph.add_node(
            f"topic {n + 1}", label=topic.title, kind="topic", topic=n, url=links.to(topic.lecture, topic.start)
        )
        for word in topic.words[: most_words // len(kept)]:
            node = f"word {word.text}"
            weight = word.weight / max(other.weight for other in topic.words)
            if weight > max((edge["weight"] for edge in graph.adj.get(node, {}).values()), default=0):
                graph.add_node(node, label=word.text, kind="word", topic=n, url=links.to(word.lecture, word.start))
            graph.add_edge(f"topic {n + 1}", node, weight=weight)
    return graph


def _circle(graph: Any) -> dict[str, Array]:
    """Topics stand in a ring. A word lies where their pulls balance, nearer the middle the weaker those are."""
    places = networkx.circular_layout([node for node, kind in graph.nodes(data="kind") if kind == "topic"])
    for n, node in enumerate([node for node in graph if node not in places]):
        pulls = {topic: edge["weight"] for topic, edge in graph.adj[node].items()}
        middle = np.average([places[topic] for topic in pulls], 0, list(pulls.values()))
        places[node] = middle * (0.45 + 0.4 * max(pulls.values()) ** 0.5) + 0.01 * np.array([np.cos(n), np.sin(n)])
    return dict(places)


def _force_atlas(graph: Any) -> dict[str, Array]:
    start = {node: 50 * place for node, place in _circle(graph).items()}
    return dict(
        networkx.forceatlas2_layout(
            graph, start, max_iter=150, weight="weight", gravity=0.08, strong_gravity=True, seed=0
        )
    )


def as_gexf(found: TopicMap, links: Links) -> bytes:
    graph = _graph(found, links, len(found.topics), 10**6)
    for node, (x, y) in (_force_atlas(graph) if graph else {}).items():
        graph.nodes[node]["viz"] = {"position": {"x": float(x), "y": float(y), "z": 0.0}}
    networkx.write_gexf(graph, output := io.BytesIO())
    return output.getvalue()


def network(found: TopicMap, layout: str, links: Links, course: str) -> Canvas:
    canvas = Canvas(course, _HEIGHT)
    graph = _graph(found, links, _MOST_TOPICS, _MOST_WORDS)
    if not graph:
        return canvas
    places = _circle(graph) if layout == "circle" else _force_atlas(graph)
    nodes = [graph.nodes[node] | {"is_topic": graph.nodes[node]["kind"] == "topic"} for node in graph]
    labels = [cut(node["label"], 26) for node in nodes]
    sizes = np.array(
        [
            (len(label) * (7.8 if n["is_topic"] else 6.4) + 10, 24 if n["is_topic"] else 15)
            for label, n in zip(labels, nodes, strict=True)
        ]
    )
    points = np.array([places[node] for node in graph], float)
    points = (points - points.min(0) + 1e-9) / (np.ptp(points, 0) + 2e-9) * (WIDTH - 220, _HEIGHT - 70) + (110, 35)
    at = dict(zip(graph, _apart(points, sizes).tolist(), strict=True))
    for a, b, weight in graph.edges(data="weight"):
        own = colour(graph.nodes[a if a.startswith("topic") else b]["topic"])
        canvas.add(
            "line", x1=at[a][0], y1=at[a][1], x2=at[b][0], y2=at[b][1], stroke=own, stroke_opacity=0.12 + 0.25 * weight
        )
    for (x, y), node, label, (width, _) in zip(at.values(), nodes, labels, sizes.tolist(), strict=True):
        link, own = (node["url"], node["label"]), colour(node["topic"])
        if node["is_topic"]:
            canvas.add("rect", "", link, x=x - width / 2, y=y - 11, width=width, height=21, rx=10, fill=own)
        style = (
            {"fill": "white", "font_weight": 600}
            if node["is_topic"]
            else {"fill": own, "stroke": "white", "stroke_width": 3, "paint_order": "stroke"}
        )
        canvas.add("text", label, link, x=x, y=y + 4, text_anchor="middle", **style)
    return canvas


def _apart(points: Array, sizes: Array) -> Array:
    """Labels that overlap are nudged off each other."""
    for _ in range(200):
        offsets = points[:, None] - points + 1e-3 * np.subtract.outer(*[np.arange(len(points))] * 2)[..., None]
        overlaps = (sizes[:, None] + sizes) / 2 - np.abs(offsets)
        clashes = (overlaps > 0).all(2) & ~np.eye(len(points), dtype=bool)
        if not clashes.any():
            break
        pushes = (np.sign(offsets) * (overlaps.min(2, keepdims=True) / 2 + 0.5) * (0.6, 1) * clashes[..., None]).sum(1)
        points = (points + 0.7 * pushes).clip(sizes / 2, (WIDTH, _HEIGHT) - sizes / 2)
    return points
