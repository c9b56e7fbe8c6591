"""Check every library game against the labels of the chart that it was transcribed from.

python .ci/check_library.py ../shared
"""

import sys
import tomllib
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path

import terrain_analysis as ta

SETS = ("five", "public/tables", "public/more-tables", "public/flattened", "pictures")
EXCEPTIONS = tomllib.loads(Path(__file__).with_name("library_labels.toml").read_text(encoding="utf-8"))


def main(shared: Path) -> int:
    sys.path.insert(0, str(shared))
    score = import_module("score")
    library, problems, checked, cells, excused = ta.library(), [], set(), 0, 0
    for labels in (path for name in SETS for path in sorted(shared.glob(f"charts/{name}/*/expected.csv"))):
        folder = labels.parent.relative_to(shared / "charts").as_posix()
        game = EXCEPTIONS["ids"].get(folder, labels.parent.name)
        if folder in EXCEPTIONS["skipped"]:
            continue
        if game not in library:
            problems.append(f"{folder}: the library has no {game}")
            continue
        wanted, found = score.expected_cells(labels), score.product_cells(library[game])
        names, wrong = {cell.terrain for cell in wanted}, {}
        for want in wanted:
            got = score.counterpart(want, score.same_terrain(want, found, names))
            if score.judge(want, got) != "right":
                answer = f"{got.kind} {got.value}" if got else "nothing"
                wrong[f"{want.table} {want.label}"] = f"expected {want.kind} {want.value}, got {answer}"
        for fault in (fault for fault in EXCEPTIONS["faults"] if fault["folder"] == folder):
            covered = [cell for cell in wrong if fnmatchcase(cell, fault["cells"])]
            if len(covered) != fault["count"]:
                problems.append(f"{folder}: {len(covered)} of {fault['cells']} differ, not {fault['count']}")
            wrong = {cell: why for cell, why in wrong.items() if cell not in covered}
            excused += len(covered)
        problems += [f"{folder}: {cell}: {why}" for cell, why in wrong.items()]
        checked.add(game)
        cells += len(wanted)
    problems += [f"{game} has no labels" for game in set(library) - checked - set(EXCEPTIONS["unlabelled"])]
    print(*problems, sep="\n")
    print(f"{len(checked)} games, {cells} cells: {excused} faults of the labels, {len(problems)} problems.")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
