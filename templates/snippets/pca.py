from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
pca = PCA(n_components=2).fit(X)
labels = KMeans(n_clusters=3, n_init=20, random_state=0).fit_predict(pca.transform(X))
print(labels, pca.explained_variance_ratio_.sum())  # 군집 번호, 누적 설명 분산
