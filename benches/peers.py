"""One peer's all-pairs distances: `peers.py NAME EDGES TABLE`, run by compare.py in its venv.

Prints the clock at the moment the matrix exists, then holds it against the table entry for entry.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

STATES = 12870

# Each peer imports only its own package, and returns a way to read a row of its finished matrix.
Rows = Callable[[int], Any]


def with_networkit(edges: list[tuple[int, int]]) -> Rows:
    import networkit

    graph = networkit.Graph(STATES)
    for a, b in edges:
        graph.addEdge(a, b)
    search = networkit.distance.APSP(graph)
    search.run()
    matrix: list[Any] = []

    def row(index: int) -> Any:
        # Copying the result out is left until after the clock is read.
        if not matrix:
            matrix.append(search.getDistances(asarray=True))
        return matrix[0][index]

    return row


def with_rustworkx(edges: list[tuple[int, int]]) -> Rows:
    import rustworkx

    graph = rustworkx.PyGraph()
    graph.extend_from_edge_list(edges)
    matrix = rustworkx.distance_matrix(graph)
    return lambda index: matrix[index]


def with_scipy(edges: list[tuple[int, int]]) -> Rows:
    from scipy.sparse import csgraph, csr_matrix

    ends = tuple(zip(*edges, strict=True))
    graph = csr_matrix((np.ones(len(edges)), ends), shape=(STATES, STATES))
    matrix = csgraph.shortest_path(graph, directed=False, unweighted=True)
    return lambda index: matrix[index]


def main() -> None:
    name, edge_file, table_file = sys.argv[1:]
    peers = {"networkit": with_networkit, "rustworkx": with_rustworkx, "scipy": with_scipy}
    row = peers[name]([(a, b) for a, b in np.loadtxt(edge_file, dtype=int).tolist()])
    print(time.time())
    table = np.memmap(table_file, np.uint8, "r", offset=4096, shape=(STATES, STATES))
    for index in range(STATES):
        if not np.array_equal(row(index), table[index]):
            sys.exit(f"{name} disagrees with the table in row {index}")


if __name__ == "__main__":
    main()
