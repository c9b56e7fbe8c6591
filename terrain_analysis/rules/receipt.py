"""What the calculator gives back, and how that reads in a terminal and in Jupyter."""

from dataclasses import dataclass
from fractions import Fraction
from html import escape

from terrain_analysis.model.figures import figure

_WHY = {
    "not_stated": "the chart does not say",
    "not_applicable": "the question does not arise",
    "unreadable": "a cell could not be read",
    "off_table": "the odds fall off the table",
}


@dataclass(frozen=True)
class Step:
    """One line of a receipt."""

    label: str
    """The terrain, or what the rule says."""
    shown: str
    """Its part as the receipt prints it: ``+2``, ``ALL``, ``×½``, ``prohibited``."""
    cost: Fraction = Fraction(0)
    """Movement points. Over a move's steps they sum to its cost."""
    terrain: str | None = None
    raw: str | None = None
    source: str | None = None
    """The cell's address, or the footnote that the rule comes from."""
    remark: str | None = None
    doubt: str | None = None
    """Why it rests on an inferred reading, an assumption or a conflict. None where it is certain."""


@dataclass(frozen=True, repr=False)
class _Receipt:
    game: str
    terrain: tuple[str, ...]
    unit: str | None
    weather: str | None
    outcome: str
    """``allowed``, ``prohibited`` or ``unknown``."""
    reason: str | None
    """Why it is unknown: ``not_stated``, ``not_applicable`` or ``unreadable``."""
    steps: tuple[Step, ...]
    effects: tuple[str, ...]
    """What else happens."""
    notes: tuple[str, ...]
    """What was assumed, and footnotes that are only shown."""

    @property
    def status(self) -> str:
        """``read``; ``inferred`` where a step is in doubt; ``unknown`` where there is no answer."""
        if self.outcome == "unknown":
            return "unknown"
        return "inferred" if any(step.doubt for step in self.steps) else "read"

    def _total(self) -> str:
        raise NotImplementedError

    def _question(self) -> str:
        who = ", ".join(filter(None, (self.unit, self.weather)))
        return f"{self.game}: {' + '.join(self.terrain)}{f' ({who})' if who else ''}"

    def __repr__(self) -> str:
        width = max((len(step.shown) for step in self.steps), default=0)
        lines = [
            f"  {step.shown:>{width}}{'?' if step.doubt else ' '} {_said(step)}  [{_cited(step)}]"
            for step in self.steps
        ]
        remarks = [f"  {kind}: {line}" for kind, line in side_remarks(self)]
        return "\n".join([self._question(), *lines, f"  = {answer(self)}", *remarks])

    def _repr_html_(self) -> str:
        left = "text-align:left;vertical-align:top;padding:2px 8px;line-height:1.4"
        right = f"{left};text-align:right;white-space:nowrap"
        lines = "".join(
            f'<tr><td style="{right}">{escape(step.shown)}{"?" if step.doubt else ""}</td>'
            f'<td style="{left}">{escape(_said(step))}</td>'
            f'<td style="{left};opacity:.7">{escape(_cited(step))}</td></tr>'
            for step in self.steps
        )
        remarks = "".join(f"<div><b>{kind}:</b> {escape(line)}</div>" for kind, line in side_remarks(self))
        return (
            '<div class="ta-receipt tex2jax_ignore mathjax_ignore" style="max-width:62em;line-height:1.5">'
            f'<div>{escape(self._question())}</div><div style="font-size:1.4em;font-weight:600">'
            f"{escape(answer(self))}</div>"
            f'<table style="margin:4px 0;table-layout:auto">{lines}</table>{remarks}</div>'
        )


@dataclass(frozen=True, repr=False)
class Move(_Receipt):
    """The price of one step, with its receipt."""

    cost: Fraction | None
    """None unless the step is allowed, and until an allowance is given where it takes a share of one."""
    allowance_share: Fraction | None
    points: str = "MP"

    def _total(self) -> str:
        if self.cost is not None:
            return f"{figure(self.cost)} {self.points}"
        more = sum(step.cost for step in self.steps)
        return share_of_allowance(self.allowance_share or Fraction(1)) + (
            f", {figure(more, signed=True)} {self.points}" if more else ""
        )


@dataclass(frozen=True, repr=False)
class Defense(_Receipt):
    """What the defender gets, with its receipt. The figures are None unless the attack is allowed."""

    drm: Fraction | None = None
    """The die roll modifier with the game's own sign."""
    defender_drm: Fraction | None = None
    """The same, with positive for the defender."""
    die_swing: Fraction | None = None
    shift: Fraction | None = None
    """Odds columns; negative is left, towards the defender."""
    attack_multiplier: Fraction | None = None
    defense_multiplier: Fraction | None = None
    defense_bonus: Fraction | None = None

    def _total(self) -> str:
        parts = [
            _with_side(kind, value, 1 if self.defender_drm == self.drm else -1 if self.defender_drm else None)
            for kind in ("drm", "shift", "attack_multiplier", "defense_multiplier", "defense_bonus")
            if (value := getattr(self, kind)) != (1 if kind.endswith("multiplier") else 0)
        ]
        # The bonus comes last, and names no side.
        return ", ".join(parts) + "%" * (bonus_unit(self) == "percent") or "no modifier"


def bonus_unit(fight: Defense) -> str | None:
    """What ``defense_bonus`` counts: "points" or "percent"."""
    if not fight.defense_bonus:
        return None
    return "percent" if any(step.shown.endswith("%") for step in fight.steps) else "points"


def answer(receipt: _Receipt) -> str:
    """The bottom line, in words."""
    if receipt.outcome == "unknown":
        return f"unknown: {_WHY[receipt.reason or 'not_stated']}"
    said = receipt._total() if receipt.outcome == "allowed" else receipt.outcome
    return said + (" (unsure)" if receipt.status == "inferred" else "")


def side_remarks(receipt: _Receipt) -> list[tuple[str, str]]:
    """The lines under the total, each with its kind."""
    doubts = dict.fromkeys(f"{step.label}: {step.doubt}" for step in receipt.steps if step.doubt)
    kinds = (("Also", receipt.effects), ("Unsure", doubts), ("Note", receipt.notes))
    return [(kind, line) for kind, lines in kinds for line in lines]


def share_of_allowance(share: Fraction) -> str:
    return f"{'all' if share == 1 else figure(share)} of the allowance"


def combat_figure(kind: str, value: Fraction, sign: int | None = None) -> str:
    """With the ``sign`` of the modifiers that help the defender, it says whom it helps."""
    if sign:
        return _with_side(kind, value, sign)
    if kind == "shift":
        return f"{figure(abs(value))} {'left' if value < 0 else 'right'}"
    form = {"drm": "{} DRM", "attack_multiplier": "attack ×{}", "defense_multiplier": "defence ×{}"}
    return form.get(kind, "defence {}").format(figure(value, signed=not kind.endswith("multiplier")))


def whom_it_helps(kind: str, value: Fraction | float, sign: int | None) -> str | None:
    """None for a change of strength, which names its side already."""
    if kind not in ("drm", "shift") or not value:
        return None
    if kind == "drm" and sign is None:
        return "may help either side"
    return f"helps the {'defender' if value * (sign or 0 if kind == 'drm' else -1) > 0 else 'attacker'}"


def _with_side(kind: str, value: Fraction, sign: int | None) -> str:
    helped = whom_it_helps(kind, value, sign)
    return combat_figure(kind, value) + (f" ({helped})" if helped else "")


def _said(step: Step) -> str:
    return f"{step.label}: {step.remark}" if step.remark else step.label


def _cited(step: Step) -> str:
    printed = " ".join((step.raw or "").split())
    quoted = f"“{printed if len(printed) <= 48 else printed[:47] + '…'}”" if printed else ""
    return ", ".join(filter(None, (quoted, step.source))) or "no cell"
