"""Currency symbols, names and digits."""

from __future__ import annotations

import re

from hostobjects.intl.locales import ResolvedLocale
from hostobjects.intl.tags import global_table

CURRENCY = re.compile("[a-zA-Z]{3}")

# Babel leaves out CLDR's narrow symbols; these are the root locale's.
_NARROW = {
    "$": "ARS AUD BBD BMD BND BSD BZD CAD CLP COP CUC CUP DOP FJD GYD HKD JMD KYD LRD MXN NAD NZD SBD SGD SRD TTD TWD "
    "USD UYU XCD",
    "£": "FKP GBP GIP SHP SSP SYP", "¥": "CNY JPY", "kr": "DKK ISK NOK SEK", "Rs": "LKR MUR NPR PKR", "₩": "KPW KRW",
    "€": "EUR", "₹": "INR", "₪": "ILS", "₫": "VND", "₱": "PHP", "R$": "BRL", "₽": "RUB", "₴": "UAH", "₺": "TRY",
    "฿": "THB", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "lei": "RON", "R": "ZAR", "₦": "NGN", "Rp": "IDR", "RM": "MYR",
    "৳": "BDT", "₸": "KZT", "₾": "GEL", "₼": "AZN", "֏": "AMD", "₡": "CRC", "₲": "PYG", "₮": "MNT", "₭": "LAK",
    "៛": "KHR", "E£": "EGP", "L£": "LBP", "GH₵": "GHS", "؋": "AFN", "Bs": "BOB", "Q": "GTQ", "L": "HNL", "C$": "NIO",
    "K": "MMK", "KM": "BAM", "kn": "HRK", "Kz": "AOA", "P": "BWP", "Ar": "MGA", "RF": "RWF", "T$": "TOP", "ZK": "ZMW",
}  # fmt: skip


def currency_digits(code: str) -> int:
    digits: int = global_table("currency_fractions").get(code, (2,))[0]
    return digits


def currency_symbol(locale: ResolvedLocale, code: str, display: str) -> str:
    if display == "code":
        return code
    symbol: str = locale.cldr.currency_symbols.get(code, code)
    if display == "narrowSymbol":
        narrow = next((narrow for narrow, codes in _NARROW.items() if code in codes), symbol)
        return narrow if symbol == code or narrow in symbol or len(symbol) > 2 else symbol
    return symbol


def currency_name(locale: ResolvedLocale, code: str, category: str) -> str:
    names = locale.data["currency_names_plural"].get(code, {})
    name: str = names.get(category) or names.get("other") or locale.cldr.currencies.get(code, code)
    return name
