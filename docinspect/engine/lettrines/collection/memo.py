"""Keeping what was worked out from parts of a catalogue, for as long as those parts last."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, cast
from weakref import WeakKeyDictionary


def remembered[Function: Callable[..., Any]](size: int = 1) -> Callable[[Function], Function]:
    """Like `lru_cache`, but arguments are compared by identity: they may be dicts or arrays.

    An edit replaces only the parts of a catalogue that it changes, so the others stay the same
    objects. Texts are compared by value.
    """

    def decorate(function: Function) -> Function:
        kept: dict[tuple[object, ...], tuple[object, object]] = {}
        lock = threading.RLock()

        @wraps(function)
        def call(*arguments: object) -> object:
            key = tuple(each if isinstance(each, str) else id(each) for each in arguments)
            with lock:
                # The arguments are kept too, so that no other object takes their ids.
                entry = kept.pop(key, None) or (arguments, function(*arguments))
                kept[key] = entry  # as the newest
                if len(kept) > size:
                    del kept[next(iter(kept))]
            return entry[1]

        return cast(Function, call)

    return decorate


def per_catalogue[Owner, Result](function: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """Work a result out once for each catalogue, and keep it for as long as that is in use.

    The window may thus show one catalogue at no cost while a worker is busy with the next.
    """
    kept: WeakKeyDictionary[Owner, Result] = WeakKeyDictionary()

    @wraps(function)
    def call(catalogue: Owner) -> Result:
        if catalogue not in kept:
            kept[catalogue] = function(catalogue)
        return kept[catalogue]

    return call
