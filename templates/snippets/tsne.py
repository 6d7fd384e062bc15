from sklearn.cluster import AgglomerativeClustering
from sklearn.datasets import load_iris
from sklearn.manifold import TSNE
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
plane = TSNE(perplexity=30, random_state=0).fit_transform(X)  # 지도의 좌표
labels = AgglomerativeClustering(n_clusters=3, linkage="ward").fit_predict(plane)
print(labels)
