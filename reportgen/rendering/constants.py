"""The modules whose settings and thresholds the text quotes, so that it cannot fall out of step with them."""

from reportgen.findings import classes, grades, mixture, profiles
from reportgen.methods import density, edges, em, gaussians, kmeans, linkage, neighbours, networks, structure
from reportgen.methods import mixture as mixture_search
from reportgen.study import outcomes, tables

_MODULES = (
    *(density, edges, em, gaussians, kmeans, linkage, neighbours, networks, structure),
    *(outcomes, tables),
    *(classes, grades, mixture, profiles),
)
QUOTED = {module.__name__.rpartition(".")[2]: module for module in _MODULES} | {
    "mixture_search": mixture_search
}
