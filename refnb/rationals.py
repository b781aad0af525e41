"""Reading numbers exactly, and writing them back."""

from __future__ import annotations

import math
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import Any, Union

from . import limits
from .errors import NaiveBayesError, quote

Rational = Union[int, Fraction]

UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
_TOO_BIG = 10 ** (limits.EXPONENT + 1)


def decimal_context(digits: int) -> Context:
    return Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN)


def is_missing(value: Any) -> bool:
    """None, or anything that differs from itself, as NaN does."""
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas.NA will not even say
        return True
    except (ValueError, ArithmeticError):  # an array, or a signalling NaN
        return False


def as_written(value: Any) -> int | Decimal | Fraction:
    """The number as a person would read it: the float 0.1 and the text "0.1" are 1/10."""
    if isinstance(value, (int, Fraction)):
        if max(abs(value.numerator), value.denominator) >= _TOO_BIG:
            raise NaiveBayesError(f"a number may have at most {limits.DIGITS} digits")
        # int() because a NumPy integer inside a Fraction overflows.
        return divide(int(value.numerator), int(value.denominator))
    if isinstance(value, float):
        return _read_decimal(float.__repr__(value))
    if isinstance(value, str) and "/" in value:
        top, bottom = (Fraction(_read_decimal(part)) for part in value.split("/", 1))
        if not bottom:
            raise NaiveBayesError(f"{quote(value)} divides by zero")
        return divide(top, bottom)
    if isinstance(value, (str, Decimal)):
        return _read_decimal(str(value))
    if getattr(value, "shape", None) == ():  # a NumPy scalar
        return as_written(float(value) if value.dtype.kind == "f" else value.item())
    raise NaiveBayesError(f"{quote(value)} is not a number")


def _read_decimal(text: str) -> Decimal:
    if len(text) > limits.DIGITS:
        raise NaiveBayesError(f"a number may have at most {limits.DIGITS} digits")
    try:
        number = Decimal(text)
    except ArithmeticError:
        raise NaiveBayesError(f"{quote(text)} is not a number") from None
    if not number.is_finite():
        raise NaiveBayesError(f"{quote(text)} is not a finite number")
    if abs(number.adjusted()) > limits.EXPONENT:
        raise NaiveBayesError(f"the exponent of {quote(text)} is past ±{limits.EXPONENT}")
    return number


def rational(value: Any) -> Rational:
    number = as_written(value)
    return divide(*number.as_integer_ratio()) if isinstance(number, Decimal) else number


def non_negative(value: Any, what: str) -> Rational:
    if type(value) in (int, float) and 0 <= value < 2**53 and value % 1 == 0:
        return int(value)
    try:
        number = rational(value)
    except NaiveBayesError as error:
        raise NaiveBayesError(f"{what}: {error.cause}") from None
    if number < 0:
        raise NaiveBayesError(f"{what} must not be negative, but is {quote(value)}")
    return number


def divide(top: Rational, bottom: Rational) -> Rational:
    """The exact quotient, as an int when it is whole, because ints are much faster."""
    if bottom == 1 and type(top) is int:
        return top
    quotient = Fraction(top, bottom)
    return quotient.numerator if quotient.denominator == 1 else quotient


def magnitude(number: Rational) -> Rational:
    return -number if number < 0 else number


def nearest_float(value: Any) -> float:
    """NaN for a missing cell; an infinity for a number too large for a float."""
    if is_missing(value):
        return math.nan
    number = as_written(value)
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def log_ratio(top: Rational | float, bottom: Rational | float) -> float:
    """ln(top / bottom) to within a few units in the last place, however small the ratio."""
    if not top:
        return -math.inf
    if bottom < 2 * top < 4 * bottom:
        return math.log1p((top - bottom) / bottom)
    try:
        quotient = float(top / bottom)
    except OverflowError:
        quotient = math.inf
    if 1e-300 < quotient < math.inf:
        return math.log(quotient)
    exact = Fraction(top) / Fraction(bottom)
    return math.log(exact.numerator) - math.log(exact.denominator)


def rounded(number: Rational, figures: int) -> Decimal:
    top, bottom = number.numerator, number.denominator
    spare = max(0, min(top.bit_length(), bottom.bit_length()) - 4 * figures - 64)
    return decimal_context(figures).divide(top >> spare, bottom >> spare)


def fraction_text(number: Rational) -> str:
    """Such as "3/20", however long."""
    top = "-" * (number < 0) + _digits(abs(number.numerator))
    return top if number.denominator == 1 else f"{top}/{_digits(number.denominator)}"


def _digits(whole: int) -> str:
    """In halves, since `str` refuses an integer of over 4,300 digits."""
    half = whole.bit_length() // 7
    if half < 500:
        return str(whole)
    high, low = divmod(whole, 10**half)
    return _digits(high) + _digits(low).zfill(half)


def read_digits(text: str) -> int:
    """In halves, since `int` refuses as many."""
    half = len(text) // 2
    if half < 500:
        return int(text)
    return int(read_digits(text[:-half]) * 10**half + read_digits(text[-half:]))
