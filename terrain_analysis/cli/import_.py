"""Read charts of your own, list what is doubtful, and save them as Parquet.

terrain-analysis import kursk.xlsx                        adds the game kursk to the folder my-charts
terrain-analysis import rules.pdf --page 19               a page of a rulebook, or a picture
terrain-analysis import drafts/*.csv -o drafts-read       many files; a bad one does not lose the others
terrain-analysis import kursk.xlsx --symbol X=prohibited --save-profile kursk.toml --replace
terrain-analysis import kursk-2.pdf --profile kursk.toml  the next edition, with the same corrections
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from terrain_analysis.cli import _corrections
from terrain_analysis.cli._charts import add_profile
from terrain_analysis.model.errors import ChartError
from terrain_analysis.model.files import as_path

if TYPE_CHECKING:
    from terrain_analysis.model.charts import Charts
    from terrain_analysis.model.profile import Profile
    from terrain_analysis.reading.proofing.proof import Proof

_REMEDY = "Add --replace to replace it, or choose another name."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a chart in any format, or - for standard input")
    add("-o", "--out", metavar="FOLDER", help="the folder to add to (default: the working folder, my-charts)")
    add("--name", help="the game's id (default: from the file's name)")
    add("--page", type=int, help="the page of a PDF, or the chart of a module, from 1 (default: search)")
    add(
        "--region", type=_region, metavar="L,T,R,B", help="in shares of the page: 0,0.5,1,1 is the lower half"
    )
    add_profile(parser)
    add("--save-profile", metavar="FILE.toml", help="write the profile, with the corrections below")
    add("--replace", action="store_true", help="replace a saved game or profile of the same name")
    add("--dry-run", action="store_true", help="show what is read, and save nothing")
    _corrections.add_arguments(parser)


def _region(text: str) -> tuple[float, ...]:
    try:
        left, top, right, bottom = map(float, text.strip("()").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} needs four figures, such as 0,0.5,1,1") from None
    if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
        raise argparse.ArgumentTypeError(f"{text!r} must be left, top, right and bottom, each from 0 to 1")
    return left, top, right, bottom


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from terrain_analysis.cli._reading_report import report
    from terrain_analysis.model.keeping import saved_games
    from terrain_analysis.model.profile import open_profile
    from terrain_analysis.model.working_folder import working_folder

    if args.out is None:
        working = working_folder().path
        args.out = str(working.relative_to(Path.cwd()) if working.is_relative_to(Path.cwd()) else working)
    args.files, folder = list(dict.fromkeys(args.files)), as_path(args.out, "my-charts")
    many = len(args.files) > 1
    if many and (args.name is not None or args.cell):
        raise ChartError("--name and --cell are for one file. Import the files one at a time.")
    profile = _corrections.with_flags(open_profile(args.profile), args)
    saved = saved_games(folder)
    proofs: dict[str, Proof] = {}
    refused = []
    try:
        # disable=None shows the bar only on a terminal.
        for file in tqdm(args.files, unit="chart", leave=False, disable=None if many else True):
            try:
                proof = _read(file, profile, args)
                tqdm.write(report(file, proof.charts, brief=many))
                _check_free(file, proof, proofs, saved, args)
                proofs[proof.name] = proof
            except ChartError as error:
                if not many:
                    raise
                refused.append(file)
                tqdm.write(f"Refused {file}: {error}\n", file=sys.stderr)
    finally:
        # What was read before a Ctrl+C is kept too.
        _save(list(proofs.values()), folder, args)
    if refused:
        raise ChartError(f"{len(refused)} of {len(args.files)} files were refused: {', '.join(refused)}.")
    return 0


def _read(file: str, profile: Profile, args: argparse.Namespace) -> Proof:
    from terrain_analysis.reading import game_id_of, open_chart
    from terrain_analysis.reading.proofing.proof import proof_of

    source = sys.stdin.buffer.read() if file == "-" else file
    try:
        document = open_chart(source, page=args.page, region=args.region)
        profile = _corrections.with_layout_flags(document, profile, args)
        proof = proof_of(document, game_id_of(source) if args.name is None else args.name, profile)
    except ChartError:
        raise
    except Exception as error:
        # A fault of the reader's own must not cost the other files either.
        raise ChartError(
            f"{file} could not be read ({type(error).__name__}: {error}). Save it in another format."
        ) from error
    if len(args.files) == 1:
        _corrections.check_flags(proof, args)
    return _corrections.with_cells(proof, args)


def _check_free(
    file: str, proof: Proof, proofs: dict[str, Proof], saved: Charts, args: argparse.Namespace
) -> None:
    from terrain_analysis.model.keeping import clashes

    if proof.name in proofs:
        raise ChartError(
            f"{proofs[proof.name].document.name} has taken the id {proof.name!r}. "
            f"Import {file} by itself, with --name."
        )
    if clashes(saved, proof.charts) and not (args.replace or args.dry_run):
        raise ChartError(
            f"{args.out} already has a different {proof.name}. "
            "Add --replace to replace it, or give this one another --name."
        )


def _save(proofs: list[Proof], folder: Path, args: argparse.Namespace) -> None:
    from terrain_analysis.model.charts import join
    from terrain_analysis.model.keeping import add_games, check_profile_path, save_profile

    if not proofs:
        return
    if args.dry_run:
        print("This was a dry run, so nothing was saved.")
        return
    path, profile = args.save_profile and as_path(args.save_profile, "profile.toml"), proofs[0].profile
    # Saving over the profile that was opened only adds to it.
    opened = path and args.profile and as_path(args.profile, "profile.toml").resolve() == path.resolve()
    replace = bool(args.replace or opened)
    if path:
        check_profile_path(path, profile, replace=replace, remedy=_REMEDY)
    new = join(proof.charts for proof in proofs)
    replaced = add_games(folder, new, replace=args.replace, remedy=_REMEDY)
    instead = f", in place of the earlier {', '.join(replaced)}" if replaced else ""
    print(f"Saved {', '.join(new)} in {folder}{instead}. Open it with ta.load({str(folder)!r}).")
    if path:
        print(save_profile(path, profile, replace=replace, remedy=_REMEDY))
