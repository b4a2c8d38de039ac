"""Reads ahead, so that a page takes one trip to Redis.

A view reads with `ask`, and its questions are remembered by its address. The next request for that address sends
them along with its first trip, for its own reader. A wrong guess costs a trip and nothing else: a reply is used
only for the very same question, and only until the request has talked to Redis again, so none is out of order.
"""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from redis.exceptions import ResponseError

from .. import store
from ..caching import Cache

View = Callable[[HttpRequest], HttpResponse]
# A function that makes commands which only read, from a reader's id and an argument; and that argument.
Question = tuple[Callable[[Any, Any], Sequence[store.Command]], Any]
Replies = list[list[Any]]


class Trip(NamedTuple):
    is_for_reader: bool
    questions: tuple[Question, ...]


# One reader's long search past their mutes must not become the next one's guess.
MAX_COMMANDS = 200
TRIP_SIZE = 2000  # an estimate in bytes


class Reading:
    """What one request has sent ahead, and what it has asked."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.reader_id: int | None = None
        self.is_personal = False
        self.expected: list[Trip] = []
        self.answered: Iterator[tuple[Trip, Replies]] = iter(())
        self.answered_at: int | None = None  # the count of trips
        self.asked: list[Trip] = []
        self.command_count = 0

    def key(self, is_personal: bool) -> Hashable:
        return self.address, self.reader_id is None, self.reader_id if is_personal else None


class _PerThread(threading.local):
    reading: Reading | None = None


_thread = _PerThread()
_usual: Cache[list[Trip]] = Cache(megabytes=8)


def same_for_all(_reader_id: object, commands: Sequence[store.Command]) -> Sequence[store.Command]:
    return commands


def expect(trips: list[Trip]) -> None:
    """A guess from the route alone, for an address that this process hasn't seen."""
    if reading := _thread.reading:
        reading.expected = trips


def differs_by_reader() -> None:
    """For an address such as the timeline's, where one reader's questions say nothing of another's."""
    if reading := _thread.reading:
        reading.is_personal = True


def first_trip(reader_id: int | None, *commands: store.Command) -> list[Any]:
    """Like `store.pipelined`. The reader need only be likely."""
    if not (reading := _thread.reading) or reading.answered_at is not None:
        return store.pipelined(*commands)
    reading.reader_id = reader_id
    trips = reading.expected = (
        _usual.get(reading.key(False)) or _usual.get(reading.key(True)) or reading.expected
    )
    if reader_id is None:  # a route may guess at a member whose token this process has yet to read
        trips = [trip for trip in trips if not trip.is_for_reader]
    groups = [
        make(reader_id if is_for_reader else None, argument)
        for is_for_reader, questions in trips
        for make, argument in questions
    ]
    try:
        own, *replies = store.grouped(commands, *groups)
    except ResponseError:  # such as a script that Redis has forgotten
        own, trips, replies = store.pipelined(*commands), [], []
    left = iter(replies)
    reading.answered = iter([(trip, list(islice(left, len(trip.questions)))) for trip in trips])
    reading.answered_at = store.trip_count()
    return own


def ask(reader_id: int | None, *questions: Question) -> Replies:
    """The replies to each question. It takes one trip, or none."""
    reading, trip, replies = _thread.reading, Trip(reader_id is not None, questions), None
    if reading and reader_id not in (None, reading.reader_id):
        reading = None
    if reading and reading.answered_at == store.trip_count():
        for expected, answer in reading.answered:
            if expected == trip:
                replies = answer
                break
    if reading:
        reading.asked.append(trip)  # even if it fails, as a script does before Redis has loaded it
    if replies is None:
        replies = store.grouped(*[make(reader_id, argument) for make, argument in questions])
    if reading:
        reading.command_count += sum(map(len, replies))
        if reading.command_count > MAX_COMMANDS:
            reading.asked.pop()
    return replies


def read(*commands: store.Command) -> list[Any]:
    """`ask`, for commands that are the same for every reader."""
    return ask(None, (same_for_all, commands))[0]


def remember_questions(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "GET":
            return get_response(request)
        reading = _thread.reading = Reading(f"{request.path}?{request.META.get('QUERY_STRING')}")
        try:
            response = get_response(request)
        finally:
            _thread.reading = None
        if reading.asked != reading.expected and response.status_code == 200:
            size = 2 * len(reading.address) + TRIP_SIZE * len(reading.asked)
            _usual.put(reading.key(reading.is_personal), reading.asked, size)
        return response

    return middleware
