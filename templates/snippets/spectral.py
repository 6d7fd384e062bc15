from sklearn.cluster import SpectralClustering
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
model = SpectralClustering(n_clusters=3, affinity="nearest_neighbors", n_neighbors=15, random_state=0)
labels = model.fit_predict(X)
print(labels)
