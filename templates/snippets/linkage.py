from sklearn.cluster import AgglomerativeClustering
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
model = AgglomerativeClustering(n_clusters=3, linkage="ward")  # 또는 single, complete, average
labels = model.fit_predict(X)
print(labels)
