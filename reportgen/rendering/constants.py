"""The modules whose settings and thresholds the text quotes, so that it cannot fall out of step with them."""

from reportgen.findings import answer, classes, grades, likeness, mixture, profiles
from reportgen.methods import (
    density,
    edges,
    em,
    factors,
    gaussians,
    graph,
    kmeans,
    linkage,
    medoids,
    neighbours,
    networks,
    scaling,
    structure,
    ties,
    valleys,
)
from reportgen.methods import mixture as mixture_search
from reportgen.study import outcomes, tables
from reportgen.study.answer import borders, choice, cleaning, evidence, marks, pool, scores

_MODULES = (
    *(density, edges, em, factors, medoids, gaussians, kmeans, linkage, neighbours, networks, structure),
    *(
        graph,
        scaling,
        ties,
        valleys,
        outcomes,
        tables,
        borders,
        choice,
        cleaning,
        evidence,
        marks,
        pool,
        scores,
    ),
    *(answer, classes, grades, likeness, mixture, profiles),
)
QUOTED = {module.__name__.rpartition(".")[2]: module for module in _MODULES} | {
    "mixture_search": mixture_search
}
