"""Every method, in the order that breaks ties."""

from collections.abc import Sequence

from reportgen.errors import InputError, unknown
from reportgen.methods.density import DBSCAN, HDBSCAN
from reportgen.methods.factors import FACTORS
from reportgen.methods.kmeans import KMEANS
from reportgen.methods.linkage import linked
from reportgen.methods.medoids import GOWER, PAM
from reportgen.methods.method import COMMON, SCALED, Method
from reportgen.methods.mixture import MIXTURE
from reportgen.methods.neighbours import EDGE_MAP, SPECTRAL, TSNE_MAP
from reportgen.methods.networks import CODE_DIMS, autoencoder, deep_embedded
from reportgen.methods.projection import principal_components
from reportgen.settings import listed


def _on_principal_components(dims: int) -> tuple[Method, Method]:
    space = principal_components(dims)
    where = f"on {dims} principal components"
    return (
        Method(
            f"pca{dims}-kmeans",
            f"K-means {where}",
            "projection",
            space,
            KMEANS,
            in_case_study=True,
            # At the width of the autoencoder's code, it shows what the network adds to its scaling.
            probes=("scaling",) if dims == CODE_DIMS else (),
        ),
        Method(
            f"pca{dims}-gmm",
            f"Gaussian mixture {where}",
            "projection",
            space,
            MIXTURE,
            "bic",
            in_case_study=True,
        ),
    )


# fmt: off
METHODS = (
    Method("gmm", "Gaussian mixture, four covariance structures", "mixture", SCALED, MIXTURE, "bic",
           in_case_study=True, is_always_detailed=True),
    Method("kmeans", "K-means", "classic", SCALED, KMEANS, in_case_study=True, probes=("scaling", "starts")),
    Method("ward", "Ward linkage", "classic", SCALED, linked("ward"),
           in_case_study=True, is_always_detailed=True, probes=("scaling",)),
    Method("complete", "Complete linkage", "classic", SCALED, linked("complete"),
           in_case_study=True, probes=("scaling",)),
    Method("single", "Single linkage", "classic", SCALED, linked("single")),
    Method("average", "Average linkage", "classic", SCALED, linked("average"), probes=("distance",)),
    Method("centroid", "Centroid linkage", "classic", SCALED, linked("centroid")),
    Method("pam", "Partitioning around medoids, under Gower's distance", "classic", GOWER, PAM),
    Method("dbscan", "DBSCAN, radius from the k-distance knee", "density", SCALED, DBSCAN, "itself"),
    Method("hdbscan", "HDBSCAN", "density", COMMON, HDBSCAN, "itself"),
    *_on_principal_components(2),
    *_on_principal_components(10),
    *_on_principal_components(20),
    Method("famd-kmeans", "K-means on a factor analysis of mixed data", "projection", FACTORS, KMEANS),
    Method("ae-kmeans", "K-means on an autoencoder's code", "network", autoencoder(32), KMEANS,
           in_case_study=True),
    Method("ae-gmm", "Gaussian mixture on an autoencoder's code", "network", autoencoder(32), MIXTURE, "bic"),
    Method("dec", "Deep embedded clustering", "network", autoencoder(64), deep_embedded(),
           in_case_study=True, probes=("dec-weight",)),
    Method("spectral", "Spectral clustering of the neighbour graph", "neighbour", COMMON, SPECTRAL,
           "eigengap", probes=("scaling",)),
    Method("tsne-ward", "Ward linkage on a t-SNE map", "neighbour", TSNE_MAP, linked("ward")),
    Method("edge-tsne", "Average linkage on a t-SNE map of images' edge directions", "neighbour", EDGE_MAP,
           linked("average")),
)
# fmt: on

GROUPS = {"all": METHODS, "case-study": tuple(method for method in METHODS if method.in_case_study)}


def select_methods(choice: str | Sequence[str]) -> tuple[Method, ...]:
    """The methods that a list of ids and groups names, in catalogue order."""
    known = {method.id: (method,) for method in METHODS} | GROUPS
    chosen = set()
    for name in listed(choice):
        if (key := str(name).lower()) not in known:
            raise unknown("method", str(name), known)
        chosen |= {method.id for method in known[key]}
    if not chosen:
        raise InputError("--methods names no method; --list-methods prints them")
    return tuple(method for method in METHODS if method.id in chosen)
