"""How much the service takes on."""

from fastapi import HTTPException

JUDGE_BYTES = 8 * 2**20
UPLOAD_BYTES = 200 * 2**20
TEXT_FIELD_BYTES = 10 * 2**20
PAIRS_A_REQUEST = 5_000
WAITING_PAIRS = 20_000
WAITING_SCANS = 4
WAITING_CHECKS = 64


def too_busy(what: str) -> HTTPException:
    return HTTPException(429, f"{what} are waiting already. Try again shortly.", {"Retry-After": "5"})
