from sklearn.cluster import DBSCAN, HDBSCAN
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
labels = DBSCAN(eps=0.8, min_samples=5).fit_predict(X)  # 반지름, MinPts
print(labels)  # 잡음점은 -1
print(HDBSCAN(min_cluster_size=10, min_samples=5, copy=True).fit_predict(X))
