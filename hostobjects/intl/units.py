"""Units of measurement. https://tc39.es/ecma402/#sec-measurement-unit-identifiers"""

from __future__ import annotations

from typing import Any

from hostobjects.intl.locales import ResolvedLocale

_BY_QUANTITY = {
    "angle": "degree",
    "area": "acre hectare",
    "concentr": "percent",
    "digital": "bit byte gigabit gigabyte kilobit kilobyte megabit megabyte petabyte terabit terabyte",
    "duration": "day hour microsecond millisecond minute month nanosecond second week year",
    "length": "centimeter foot inch kilometer meter mile mile-scandinavian millimeter yard",
    "mass": "gram kilogram ounce pound stone",
    "temperature": "celsius fahrenheit",
    "volume": "fluid-ounce gallon liter milliliter",
}
UNITS = {unit: f"{quantity}-{unit}" for quantity, units in _BY_QUANTITY.items() for unit in units.split()}
"""Each simple unit's key in CLDR."""


def is_unit(unit: str) -> bool:
    return all(simple in UNITS for simple in unit.split("-per-", 1))


def unit_templates(locale: ResolvedLocale, unit: str, width: str) -> dict[str, str]:
    """By plural category. https://unicode.org/reports/tr35/tr35-general.html#compound-units"""
    patterns = locale.data["unit_patterns"]

    def of(key: str) -> dict[str, Any]:
        return dict(patterns[key].get(width) or patterns[key]["short"])

    for key in UNITS.get(unit, ""), f"speed-{unit}", f"consumption-{unit}":
        if key in patterns:
            return of(key)
    numerator, denominator = (of(UNITS[simple]) for simple in unit.split("-per-"))
    per = denominator.get("per")
    if per is None:
        name = denominator.get("one", denominator["other"]).replace("{0}", "").strip()
        per = locale.data["compound_unit_patterns"]["per"][width]["compound"].replace("{1}", name)
    return {category: per.replace("{0}", template) for category, template in numerator.items()}
