from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
model = KMeans(n_clusters=3, n_init=20, random_state=0)
labels = model.fit_predict(X)
print(labels, model.inertia_)  # 군집 번호, 군집내 제곱합
