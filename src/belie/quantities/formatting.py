"""Writing values for a reason, which is in English, or for a sentence in any language."""

from fractions import Fraction

from belie.language.knowledge import Language, knowledge
from belie.quantities.units import MONEY, NO_UNIT, PERCENT, POINTS, TIMES, Unit

_SCALE_NAMES = {10**3: "thousand", 10**6: "million", 10**9: "billion", 10**12: "trillion"}
_MAX_DECIMALS = 6


def format_number(
    value: Fraction, *, step: Fraction | None = None, language: Language = Language.ENGLISH
) -> str:
    """To the place of ``step``. With no step it is exact if six decimals allow, else it has two."""
    exact = value if step is None else step
    decimals = next((n for n in range(_MAX_DECIMALS + 1) if (exact * 10**n).denominator == 1), 2)
    whole, part = divmod(int(abs(value) * 10**decimals + Fraction(1, 2)), 10**decimals)
    marks = knowledge(language, "numbers")
    digits = f"{whole:,}".replace(",", marks["group_mark"])
    sign = "-" if value < 0 and (whole or part) else ""
    return sign + digits + (f"{marks['decimal_mark']}{part:0{decimals}}" if decimals else "")


def format_value(
    value: Fraction, unit: Unit = NO_UNIT, *, step: Fraction | None = None, scale: int = 1
) -> str:
    """ "EUR 4.2 million", "12.5%", "3 percentage points", "750 kilograms"."""
    scale = scale if scale in _SCALE_NAMES else 1
    number = format_number(value / scale, step=step / scale if step else None)
    if scale > 1:
        number = f"{number} {_SCALE_NAMES[scale]}"
    rate = f" per {_name(unit.per)}" if unit.per else ""
    if unit.dimension == MONEY:
        return f"{unit.name} {number}{rate}"
    if unit.base == PERCENT:
        return f"{number}%{rate}"
    if not unit:
        return number + rate
    return f"{number} {_name(unit) if value == 1 else _plural(unit)}{rate}"


def _name(unit: Unit) -> str:
    return unit.name.replace("calendar_", "").replace("_", " ")


def _plural(unit: Unit) -> str:
    name = _name(unit)
    if unit.base in (TIMES, POINTS):
        return name.removesuffix("s") + "s"
    if name.startswith("degree "):
        return name.replace("degree", "degrees")
    return {"foot": "feet", "inch": "inches", "century": "centuries"}.get(name, name + "s")
