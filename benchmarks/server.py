"""Load `belie serve` and a plain FastAPI wrapper around CrossEncoder fp32 with the same clients.

Usage: BELIE_DATA=FOLDER python -m benchmarks.server [--seconds N] [--soak N]
"""

import argparse
import asyncio
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

import httpx2
import numpy as np
from fastapi import FastAPI

from belie.models.catalog import ENGLISH
from benchmarks.recipe import on_cross_encoder
from benchmarks.runtime import corpus

CLIENTS = 32


def plain_wrapper() -> FastAPI:
    app, (_, predict) = FastAPI(), on_cross_encoder(ENGLISH)

    @app.post("/judge")
    def judge(pair: dict[str, str]) -> list[float]:
        return predict([(pair["premise"], pair["hypothesis"])])[0].tolist()

    return app


@contextmanager
def started(*command: str) -> Iterator[tuple[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}/judge"
    with subprocess.Popen(
        [Path(sys.executable).with_name(command[0]), *command[1:], f"--port={port}"]
    ) as server:
        try:
            while server.poll() is None:
                with suppress(httpx2.ConnectError):
                    pair = {"premise": "A man sings.", "hypothesis": "Somebody sings."}
                    httpx2.post(address, json=pair, timeout=None, trust_env=False).raise_for_status()
                    break
                time.sleep(0.2)
            yield address, server.pid
        finally:
            server.terminate()


async def load(address: str, pairs: Iterator[tuple[str, str]], seconds: float) -> tuple[float, str]:
    """Pairs a second, and a line that describes the run."""
    start, waits, lost = time.perf_counter(), [], []

    async def client(session: httpx2.AsyncClient) -> None:
        while (sent := time.perf_counter()) < start + seconds:
            premise, hypothesis = next(pairs)
            response = await session.post(address, json={"premise": premise, "hypothesis": hypothesis})
            (waits if response.is_success else lost).append(time.perf_counter() - sent)

    async with httpx2.AsyncClient(timeout=None, trust_env=False) as session:
        await asyncio.gather(*(client(session) for _ in range(CLIENTS)))
    rate = len(waits) / (time.perf_counter() - start)
    median, slowest = np.percentile(waits, [50, 99])
    return (
        rate,
        f"{rate:5.1f} pairs/s  median {median:.2f} s  99th percentile {slowest:.2f} s  {len(lost)} lost",
    )


def resident_megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--soak", type=int, default=5, help="further rounds, with belie's memory after each")
    options = parser.parse_args()
    pairs = corpus("corpora/snli/snli_1.0_test.jsonl.gz", 10_000)
    with started("uvicorn", "--factory", "benchmarks.server:plain_wrapper", "--log-level=error") as (
        address,
        _,
    ):
        theirs, line = asyncio.run(load(address, cycle(pairs), options.seconds))
        print(f"plain wrapper {line}")
    with started("belie", "serve") as (address, pid):
        fresh = cycle(pairs)
        for _ in range(1 + options.soak):
            ours, line = asyncio.run(load(address, fresh, options.seconds))
            print(f"belie         {line}  {ours / theirs:.1f} times  {resident_megabytes(pid):.0f} MB")


if __name__ == "__main__":
    main()
