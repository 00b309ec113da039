"""Pairs from concurrent requests, judged together."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from belie.core.verdicts import Verdict
from belie.inference.judge import judge_all
from belie.server import limits
from belie.server.questions import Question

_ROUND_CHARACTERS = 6_000  # about half a second's work, which is as long as a short request waits


@dataclass(eq=False)
class _Request:
    questions: Sequence[Question]
    verdicts: list[Verdict] = field(default_factory=list)
    taken: int = 0
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Batcher:
    """Each round takes pairs from the waiting requests in turn, so a long one holds up no short one."""

    def __init__(self, model: str | None) -> None:
        self._model = model
        self._turns: deque[_Request] = deque()
        self._worker: asyncio.Task[None] | None = None
        self.waiting = 0

    async def judge(self, questions: Sequence[Question]) -> list[Verdict]:
        if self.waiting + len(questions) > limits.WAITING_PAIRS:
            raise limits.too_busy(f"{self.waiting:,} pairs")
        if not questions:
            return []
        request = _Request(questions)
        self._turns.append(request)
        self.waiting += len(questions)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        try:
            await request.done
        finally:
            self.waiting -= len(questions)
        return request.verdicts

    async def _work(self) -> None:
        while taken := self._next_round():
            try:
                verdicts = await asyncio.to_thread(self._judge, [question for _, question in taken])
            except Exception as error:  # the questions were checked on arrival, so the model is at fault
                for request in {request for request, _ in taken if not request.done.done()}:
                    request.done.set_exception(error)
                continue
            for (request, _), verdict in zip(taken, verdicts, strict=True):
                request.verdicts.append(verdict)
                if len(request.verdicts) == len(request.questions) and not request.done.done():
                    request.done.set_result(None)

    def _next_round(self) -> list[tuple[_Request, Question]]:
        taken, size = [], 0
        while self._turns and size < _ROUND_CHARACTERS:
            request = self._turns.popleft()
            if request.done.done():  # it failed, or was cancelled
                continue
            question = request.questions[request.taken]
            taken.append((request, question))
            size += len(question.premise) + len(question.hypothesis)
            request.taken += 1
            if request.taken < len(request.questions):
                self._turns.append(request)
        return taken

    def _judge(self, questions: Sequence[Question]) -> list[Verdict]:
        alike = defaultdict(list)
        for question in questions:
            alike[question.reading, question.language, question.links].append(question)
        found: dict[Question, Verdict] = {}
        for (reading, language, links), group in alike.items():
            pairs = [(question.premise, question.hypothesis) for question in group]
            verdicts = judge_all(pairs, reading=reading, language=language, links=links, model=self._model)
            found.update(zip(group, verdicts, strict=True))
        return [found[question] for question in questions]
