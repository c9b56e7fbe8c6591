"""Saving a chart beside others, and its profile, so that nothing saved earlier is lost unasked."""

from pathlib import Path

from terrain_analysis.model import store
from terrain_analysis.model.charts import Charts, merged, rewrite
from terrain_analysis.model.charts import saved_games as saved_games
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import write_files
from terrain_analysis.model.profile import Profile
from terrain_analysis.model.profile_edits import profile_toml


def clashes(saved: Charts, new: Charts) -> list[str]:
    """The saved games that ``new`` would replace with something else."""
    return [game for game in new if game in saved and saved[game] != new[game]]


def put_first(new: Charts, others: Charts) -> Charts:
    """The new games, then those of the others whose ids they do not take."""
    return new + others[[game for game in others if game not in new]]


def add_games(folder: Path, new: Charts, *, replace: bool, remedy: str) -> list[str]:
    """Save ``new`` beside the games in the folder, and give the ids of those that were replaced."""
    with store.locked(folder):
        saved = saved_games(folder)
        replaced = clashes(saved, new)
        if replaced and not replace:
            raise ChartError(f"{folder} already has a different {', '.join(replaced)}. {remedy}")
        rewrite(folder, merged(saved, new))
    return replaced


def check_profile_path(path: Path, profile: Profile, *, replace: bool, remedy: str) -> None:
    if path.suffix.casefold() != ".toml":
        raise ChartError(f"{path} cannot hold a profile. Give a file name that ends in .toml.")
    if path.is_file() and not replace and path.read_bytes() != profile_toml(profile).encode():
        raise ChartError(f"{path} is there already. {remedy}")


def save_profile(path: Path, profile: Profile, *, replace: bool, remedy: str) -> str:
    """Write the profile, and say what was done. Comments cannot be carried over, so their file is kept."""
    check_profile_path(path, profile, replace=replace, remedy=remedy)
    files, done = {path: profile_toml(profile).encode()}, f"Wrote the profile {path}."
    if path.is_file() and (old := path.read_bytes()).count(b"#") > files[path].count(b"#"):
        copy = path.with_name(f"{path.name}.bak")
        while copy.exists():
            copy = copy.with_name(f"{copy.name}.bak")
        files = {copy: old} | files
        done += f" The earlier one, with its comments, is now {copy.name}."
    write_files(files)
    return done
