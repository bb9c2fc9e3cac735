"""Times NetworKit's exact diameter for networkit.rs. Every reply is one line of JSON.

It first says {"Ok": version} or {"Err": cause}. Then a line with a path in JSON loads that
treasure input, and a number asks for [diameter, nanoseconds]; unless that is 0, the process ends
after so many seconds. Building the graph is off the clock, which favours NetworKit: the variants are timed from a bitmap.
"""

import json
import signal
import sys
import time


def reply(value):
    print(json.dumps(value), flush=True)


try:
    import networkit
    import numpy
except ImportError as error:
    reply({"Err": str(error)})
    sys.exit()


def load(path):
    """The land cells as nodes, in reading order, with an edge between neighbours."""
    with open(path, "rb") as file:
        rows, cols = map(int, file.readline().split())
        is_land = numpy.fromfile(file, "S1").reshape(rows, cols + 1) == b"L"
    # Each row keeps its newline, which is water, so no edge wraps around to the next row.
    places = numpy.flatnonzero(is_land)
    graph = networkit.Graph(len(places))
    for step in (1, cols + 1):
        nodes = numpy.flatnonzero(numpy.append(is_land, numpy.zeros(step, bool))[places + step])
        neighbours = numpy.searchsorted(places, places[nodes] + step)
        graph.addEdges((nodes.astype(numpy.uint64), neighbours.astype(numpy.uint64)))
    return graph


def measure(graph):
    start = time.perf_counter_ns()
    search = networkit.distance.Diameter(graph, algo=networkit.distance.DiameterAlgo.EXACT)
    diameter, _ = search.run().getDiameter()
    return [int(diameter), time.perf_counter_ns() - start]


networkit.setNumberOfThreads(1)
reply({"Ok": networkit.__version__})
for request in sys.stdin:
    request = json.loads(request)
    if isinstance(request, str):
        loaded = load(request)
        reply(None)
    else:
        signal.alarm(request)
        result = measure(loaded)
        signal.alarm(0)
        reply(result)
