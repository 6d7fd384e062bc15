from sklearn.datasets import load_iris
from sklearn.metrics import adjusted_rand_score, silhouette_score

X, y = load_iris(return_X_y=True)
labels = X[:, 2] > 2.5  # 꽃잎의 길이로 둘로 나눈 분할
print(silhouette_score(X, labels), adjusted_rand_score(y, labels))
