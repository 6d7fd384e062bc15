"""The bundled sets, DataFrames, arrays and images."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from data.samples import FINAL, INCOME, MIDTERM, STUDENTS, counts, names, read, reasons
from PIL import Image
from sklearn import datasets

VALUES = np.random.default_rng(0).normal(size=(12, 3))


@pytest.mark.parametrize("name", ["digits", "iris", "wine", "breast_cancer"])
def test_bundled_sets(name):
    bunch, dataset = getattr(datasets, f"load_{name}")(), read(name)
    assert dataset.values.tobytes() == bunch.data.tobytes()
    assert names(dataset) == list(bunch.feature_names)
    assert [dataset.label.levels[c] for c in dataset.label.codes] == [
        str(bunch.target_names[t]) for t in bunch.target
    ]
    assert (dataset.name, dataset.source, dataset.private, dataset.notes) == (name, "bundled", False, ())


def test_digits_are_images():
    dataset = read("digits")
    assert (dataset.image_shape, dataset.label.name, dataset.label.levels) == (
        (8, 8),
        "digit",
        tuple("0123456789"),
    )
    assert read("digits", exclude="pixel_0_0").image_shape is None


def test_no_label_leaves_no_trace_of_the_classes():
    dataset = read("iris", no_label=True)
    assert (dataset.label, dataset.descriptors, len(dataset.features)) == (None, (), 4)


def test_importing_the_package_is_light():
    code = "import sys, reportgen.data; print({'pandas', 'sklearn', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_meaningful_index_is_an_identifier():
    frame = pd.DataFrame({"a": MIDTERM, "b": FINAL}, index=STUDENTS)
    before = frame.copy()
    dataset = read(frame, exclude=[1])
    assert (dataset.identifiers, dataset.private, names(dataset)) == ({"index": STUDENTS}, True, ["b"])
    pd.testing.assert_frame_equal(frame, before)


def test_a_shuffled_index_is_not():
    assert read(pd.DataFrame(VALUES).sample(frac=1, random_state=0)).identifiers == {}


def test_pandas_types():
    frame = pd.DataFrame(
        {
            "nullable": pd.array([None, *MIDTERM[1:]], dtype="Int64"),
            "plain": FINAL,
            "when": pd.date_range("2024-01-01", periods=12),
            "cylinders": pd.Categorical([4, 6, 8] * 4),
            "flag": [True, False] * 6,
            "lists": [[amount] for amount in INCOME],
        }
    )
    dataset = read(frame)
    assert reasons(dataset) == {
        "when": "date",
        "cylinders": "code",
        "flag": "category",
        "lists": "identifier",
    }
    assert counts(dataset) == {"filled-cells": 1}


def test_every_column_of_an_array_is_a_measurement():
    values = np.column_stack([np.arange(12), VALUES, [0, 1] * 6])
    dataset = read(values, label=5)
    np.testing.assert_array_equal(dataset.values, values[:, :4])
    assert not np.shares_memory(dataset.values, values)
    assert (dataset.name, dataset.source, dataset.label.levels) == ("", "memory", ("0", "1"))


@pytest.mark.parametrize(
    ("shape", "expected"),
    [((4, 5), (4, 5)), ((4, 5, 3), (4, 5, 3)), ((4, 5, 1), (4, 5)), ((64, 64), (32, 32))],
)
def test_arrays_of_images(shape, expected):
    images = np.random.default_rng(0).integers(0, 256, (10, *shape), np.uint8)
    dataset = read(images)
    assert dataset.image_shape == expected
    assert dataset.values.mean() == pytest.approx(images.mean())


def test_npy(tmp_path):
    np.save(tmp_path / "values.npy", VALUES)
    np.testing.assert_array_equal(read(tmp_path / "values.npy").values, VALUES)


def test_npz_with_labels(tmp_path):
    np.savez(tmp_path / "set.npz", X=VALUES, y=[10, 2] * 6, weights=FINAL)
    dataset = read(tmp_path / "set.npz")
    np.testing.assert_array_equal(dataset.values, VALUES)
    assert dataset.label.levels == ("2", "10")
    assert read(tmp_path / "set.npz", no_label=True).label is None


def test_npz_with_several_sets(tmp_path):
    np.savez(tmp_path / "set.npz", x_train=VALUES, y_train=[0, 1] * 6, x_test=VALUES[:10], y_test=[0, 1] * 5)
    assert read(tmp_path / "set.npz", sheet="x_test").label.name == "y_test"


def save_images(folder, mode, size, colour=lambda shade: shade):
    folder.mkdir(parents=True)
    for number in range(1, 11):
        Image.new(mode, size, colour(20 * number)).save(folder / f"{number}.png")


def test_a_labelled_folder(tmp_path):
    save_images(tmp_path / "pets" / "dog", "L", (6, 4))
    save_images(tmp_path / "pets" / "cat", "RGB", (6, 4), lambda shade: (shade,) * 3)
    (tmp_path / "pets" / "cat" / "._1.png").write_bytes(b"metadata")
    dataset = read(tmp_path / "pets")
    assert (dataset.name, dataset.source, dataset.private) == ("", "folder", False)
    assert (dataset.image_shape, dataset.label.levels) == ((4, 6), ("cat", "dog"))
    assert dataset.identifiers["file"][:2] == ["cat/1.png", "cat/2.png"]
    assert dataset.values[:, 0].tolist() == list(range(20, 201, 20)) * 2


def test_large_colour_images_are_shrunk(tmp_path):
    save_images(tmp_path / "photos", "RGB", (200, 100), lambda shade: (shade, 0, 255))
    dataset = read(tmp_path / "photos")
    assert (dataset.image_shape, dataset.label, counts(dataset)) == ((22, 44, 3), None, {"shrunk-images": 10})
    assert dataset.values[0, :3].tolist() == [20, 0, 255]
    assert read(tmp_path / "photos", image_shape="8x8").image_shape == (8, 8)


@pytest.mark.parametrize(
    ("mode", "colour", "first"),
    [("I;16", lambda shade: shade * 257, 20), ("RGBA", lambda shade: (0, 0, 0, shade), 235)],
)
def test_deep_and_transparent_images(mode, colour, first, tmp_path):
    save_images(tmp_path / "scans", mode, (3, 3), colour)
    assert read(tmp_path / "scans").values[0, 0] == first


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer"])
def test_a_bundled_table_is_scikit_learns(name):
    bunch, dataset = getattr(datasets, f"load_{name}")(), read(name)
    assert [feature.name for feature in dataset.features] == list(bunch.feature_names)
    np.testing.assert_array_equal(dataset.values, bunch.data)
    assert [dataset.label.levels[code] for code in dataset.label.codes] == list(
        bunch.target_names[bunch.target]
    )
