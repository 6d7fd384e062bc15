"""Methods that look only at who is near whom: spectral clustering and the t-SNE map."""

from dataclasses import dataclass

from reportgen.arrays import Floats
from reportgen.methods.graph import neighbour_graph
from reportgen.methods.method import Clusterer, Embedding, Proposal, Space, candidate
from reportgen.tasks.graph import Task

PERPLEXITY = 30


@dataclass(frozen=True)
class NeighbourMap:
    plane: Floats
    perplexity: float


def _spectral(space: Embedding, ks: range, seed: int) -> Proposal:
    from sklearn.cluster import KMeans
    from sklearn.manifold import spectral_embedding

    vectors = spectral_embedding(neighbour_graph(space.points), n_components=ks[-1], drop_first=False, random_state=seed)
    return Proposal([candidate(k, KMeans(k, n_init=10, random_state=seed).fit_predict(vectors[:, :k])) for k in ks])


def _tsne(source: Embedding, seed: int) -> Embedding:
    from sklearn.manifold import TSNE

    perplexity = min(PERPLEXITY, (len(source.points) - 1) / 3)
    plane = TSNE(perplexity=perplexity, random_state=seed).fit_transform(source.points).astype(float)
    return Embedding(plane, NeighbourMap(plane, perplexity))


SPECTRAL = Clusterer("spectral", lambda space, p: Task(_spectral, space, p.ks, p.seed, cost=1), is_random=True)
TSNE = Space("tsne", "common", lambda source, p: Task(_tsne, source, p.seed, cost=4), dims=2, is_random=True)
