"""The clustering methods. Nothing here ever sees a true label.

scikit-learn and Keras are imported inside the functions that run on workers, so that listing the methods,
and a run that finds them all cached, stay quick.
"""
