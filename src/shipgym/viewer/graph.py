"""A graph of calls, in columns. A long edge gets a lane through each column, so none passes behind a box."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shipgym.core.html import render

WIDTH, HEIGHT = 146, 38
COLUMN_GAP, ROW_GAP = 36, 7
ORDERING_ROUNDS = 3.5

Point = tuple[float, float]
Edge = tuple[str, str]


class Node(NamedTuple):
    name: str
    about: str
    tone: str = ""
    """A class, such as sg-bad."""
    dialog: str | None = None
    """The one that a click opens."""


@dataclass(frozen=True)
class Layout:
    places: dict[str, Point]
    """The middle of each box's left side."""
    routes: dict[Edge, list[Point]]
    """The same for an edge's two boxes, and for its lanes between them."""


def graph(nodes: Sequence[Node], edges: Sequence[Edge]) -> str:
    layout = lay_out(tuple(node.name for node in nodes), tuple(edges))
    points = [*layout.places.values(), *(point for route in layout.routes.values() for point in route)]
    return render(
        __package__,
        "graph.html",
        nodes=sorted(nodes, key=lambda node: layout.places[node.name]),
        places=layout.places,
        paths={edge: _path(route) for edge, route in layout.routes.items()},
        calls={node.name: [callee for caller, callee in edges if caller == node.name] for node in nodes},
        size=(max(x for x, _ in points) + WIDTH, max(y for _, y in points) + HEIGHT / 2),
        box=(WIDTH, HEIGHT),
    )


@lru_cache(maxsize=64)
def lay_out(names: tuple[str, ...], edges: tuple[Edge, ...]) -> Layout:
    """The calls must have no cycle. grandalf lays out downwards, so its axes are swapped."""
    from grandalf import graphs, layouts

    vertices = {name: graphs.Vertex(name) for name in names}
    links = {edge: graphs.Edge(vertices[edge[0]], vertices[edge[1]]) for edge in edges}
    for vertex in vertices.values():
        vertex.view = layouts.VertexViewer(HEIGHT, WIDTH)
    layout, top = Layout({}, {}), 0.0
    for part in graphs.Graph(list(vertices.values()), list(links.values())).C:
        columns = layouts.SugiyamaLayout(part)
        columns.xspace, columns.yspace, columns.dw = ROW_GAP, COLUMN_GAP, 0
        columns.init_all(inverted_edges=[])
        columns.draw(ORDERING_ROUNDS)
        views = [vertex.view for layer in columns.layers for vertex in layer]
        shift = top + HEIGHT / 2 - min(view.xy[0] for view in views)
        for view in views:
            view.xy = (view.xy[1] - WIDTH / 2, round(view.xy[0] + shift))
        top = max(view.xy[1] for view in views) + HEIGHT / 2 + ROW_GAP
        layout.places.update({vertex.data: vertex.view.xy for vertex in part.V()})
        for link in part.E():
            lanes = [stop.view.xy for stop in columns.ctrls.get(link, {}).values()]
            layout.routes[link.v[0].data, link.v[1].data] = sorted({*lanes, *(end.view.xy for end in link.v)})
    return layout


def _path(route: list[Point]) -> str:
    """It bends only between columns."""
    path = f"M{route[0][0] + WIDTH:g} {route[0][1]}"
    for (left, y), (right, next_y) in pairwise(route):
        middle = right - COLUMN_GAP / 2
        path += f"H{left + WIDTH:g}C{middle:g} {y} {middle:g} {next_y} {right:g} {next_y}"
    return path
