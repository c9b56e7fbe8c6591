import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import terrain_analysis as ta

V1 = Path(__file__).parent.parent / "saved" / "v1" / "charts"


def version_1_with(tmp_path, name, **first_row):
    folder = shutil.copytree(V1, tmp_path / "charts")
    table = pq.read_table(folder / f"{name}.parquet")
    first, *rest = table.to_pylist()
    pq.write_table(pa.Table.from_pylist([first | first_row, *rest], table.schema), folder / f"{name}.parquet")
    return getattr(ta.load(folder), name).iloc[0]


@pytest.mark.parametrize(
    ("detail", "floor"),
    [("not below 2", 2), ("not below 1½", 1.5), ("min. 1 1/2 MP", 1.5), ("at least 1/3", 1 / 3),
     ("not below 1,5", 1.5), ("min .5", 0.5), ("min.2", 2)],
)  # fmt: skip
def test_a_floor_in_words_becomes_a_column(tmp_path, detail, floor):
    assert version_1_with(tmp_path, "movement", kind="extra", value=-1.0, detail=detail).floor == floor


def test_per_level_in_words_becomes_a_column(tmp_path):
    assert version_1_with(tmp_path, "movement", kind="extra", value=1.0, detail="per level").per_level


def test_a_scale_in_words_becomes_figures(tmp_path):
    assert version_1_with(tmp_path, "games", hex_size="3 km", hex_meters=None).hex_meters == 3000


def test_adding_to_a_version_1_folder_keeps_its_games(charts, tmp_path):
    folder = shutil.copytree(V1, tmp_path / "charts")
    charts["asl"].save(folder, add=True)
    assert ta.load(folder) == ta.load(V1) + charts["asl"]
