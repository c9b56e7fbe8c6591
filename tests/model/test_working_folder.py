import pytest

import terrain_analysis as ta
from terrain_analysis.model.profile import open_profile, parse_profile
from terrain_analysis.model.working_folder import FOLDER_VARIABLE, GameExistsError, working_folder


def game(name, cost=1):
    return ta.read(text=f"Terrain\tMP cost\nClear\t{cost}\nWoods\t6\nHills\t7\n", name=name)


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    monkeypatch.delenv(FOLDER_VARIABLE)
    (tmp_path / "my-notebooks").mkdir()
    return lambda place: monkeypatch.chdir(tmp_path / place) or working_folder()


@pytest.mark.parametrize(("first", "second"), [(".", "my-notebooks"), ("my-notebooks", ".")])
def test_the_app_and_the_notebooks_share_one_folder(stand_in, tmp_path, first, second):
    stand_in(first).save_game(game("a"))
    stand_in(second).save_game(game("b"))
    assert list(ta.load(tmp_path / first / "my-charts")) == ["a", "b"]
    assert list(stand_in(first).games()) == ["a", "b"]


def test_two_folders_from_an_earlier_release_are_both_found(stand_in, tmp_path):
    (game("a") + game("both", 2)).save(tmp_path / "my-charts")
    (game("b") + game("both", 3)).save(tmp_path / "my-notebooks/my-charts")
    folder = stand_in(".")
    assert list(ta.all_games())[:3] == ["a", "both", "b"]
    assert "has another both" in folder.problems[0]
    folder.save_game(game("b", 4), over=game("b"))
    assert ta.load(tmp_path / "my-notebooks/my-charts")["b"] == game("b", 4)


def test_a_save_replaces_only_the_version_that_it_was_told_of():
    folder = working_folder()
    folder.save_game(game("a", 1))
    game("a", 2).save(folder.path)
    with pytest.raises(GameExistsError) as raised:
        folder.save_game(game("a", 3), over=game("a", 1))
    assert raised.value.saved == folder.games() == game("a", 2)


@pytest.mark.parametrize("name", ["../up", "Kursk: 1943", "50%25", "v1.2", "Курск"])
def test_any_name_stays_in_the_folder_and_comes_back(name):
    folder = working_folder()
    folder.save_game(game(name), profile=parse_profile({"game": {"die": "d6"}}, "mine"))
    assert folder.save_map(name, b"map").parent == folder.path / "maps"
    assert list(folder.maps()) == list(folder.profiles()) == [name]
    assert folder.profile(name)["game"] == {"die": "d6"}


def test_saved_corrections_are_never_lost():
    folder, saved = working_folder(), None
    for cost, facts in enumerate([{"die": "d6"}, {"die": "d6", "title": "A"}, {}, {"title": "B"}], 1):
        folder.save_game(game("a", cost), over=saved, profile=parse_profile({"game": facts}, "mine"))
        saved = game("a", cost)
    (earlier,) = folder.path.glob("profiles/earlier/*")
    assert open_profile(earlier)["game"] == {"die": "d6", "title": "A"}
    assert folder.profile("a")["game"] == {"title": "B"}


def test_a_folder_of_the_users_own_files_is_saved_in_all_the_same(stand_in, tmp_path):
    (tmp_path / "my-charts").mkdir()
    (tmp_path / "my-charts/kursk.xlsx").touch()
    stand_in(".").save_game(game("a"))
    assert stand_in("my-notebooks").games() == ta.load(tmp_path / "my-charts/saved") == game("a")
