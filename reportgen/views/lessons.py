"""The examples that one study calls for."""

from dataclasses import dataclass

from reportgen.findings.collect import Findings
from reportgen.study.publication import Publication
from reportgen.teaching.lessons import classic, density, mixture, neighbours, representation, scores

_LINKAGES = {"single", "complete", "average", "centroid", "ward"}


@dataclass(frozen=True)
class Lessons:
    """An example is None where its method was not run."""

    silhouette: scores.SilhouetteLesson
    agreement: scores.AgreementLesson
    kmeans: classic.KMeansLesson | None
    linkage: classic.LinkageLesson | None
    em: mixture.EmLesson | None
    density: density.DensityLesson | None
    pca: representation.PcaLesson | None
    autoencoder: representation.AutoencoderLesson | None
    spectral: neighbours.SpectralLesson | None


def lessons_view(study: Publication, found: Findings) -> Lessons:
    """The autoencoder shown is the first that was trained."""
    ran, autoencoder = {result.id for result in study.results}, None
    if found.network:
        hidden = found.network.trainings[0].hidden
        autoencoder = representation.autoencoder_lesson(len(study.data.features), hidden)
    return Lessons(
        silhouette=scores.silhouette_lesson(),
        agreement=scores.agreement_lesson(),
        kmeans=classic.kmeans_lesson() if "kmeans" in ran else None,
        linkage=classic.linkage_lesson() if ran & _LINKAGES else None,
        em=mixture.em_lesson() if "gmm" in ran else None,
        density=density.density_lesson() if "dbscan" in ran else None,
        pca=representation.pca_lesson() if found.projection else None,
        autoencoder=autoencoder,
        spectral=neighbours.spectral_lesson() if "spectral" in ran else None,
    )
