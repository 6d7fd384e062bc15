from sklearn.datasets import load_iris
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import StandardScaler

X = StandardScaler().fit_transform(load_iris().data)
model = GaussianMixture(n_components=3, covariance_type="full", n_init=10, random_state=0)
labels = model.fit_predict(X)
print(model.bic(X), model.predict_proba(X).round(2))  # BIC, 책임도
